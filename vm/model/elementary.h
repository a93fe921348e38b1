// The elementary functions of java.lang.Math. Its bytecode calls StrictMath, but `java` never runs that: HotSpot has
// routines of its own, which nearly always round correctly. So do the C library's. Every tier calls these.
#pragma once

#include <cmath>

namespace kiln::elementary {

inline double sin(double value) { return std::sin(value); }
inline double cos(double value) { return std::cos(value); }
inline double tan(double value) { return std::tan(value); }
inline double exp(double value) { return std::exp(value); }
inline double log(double value) { return std::log(value); }

// The C library's log10() is less exact than the others.
inline double log10(double value) { return static_cast<double>(std::log10(static_cast<long double>(value))); }

// In C, a base of 1 or -1 gives 1 for these exponents.
inline double pow(double base, double exponent) {
  if (std::abs(base) == 1 && !std::isfinite(exponent)) return NAN;
  return exponent == 2 ? base * base : std::pow(base, exponent);
}

}  // namespace kiln::elementary
