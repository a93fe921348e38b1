// The elementary functions of java.lang.Math. Its bytecode calls StrictMath, but `java` never runs that: HotSpot has
// routines of its own, which nearly always round correctly. So do the C library's. Every tier calls these.
#pragma once

#include <cmath>
#include <cstdint>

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

// Java's % truncates, as fmod() does, but that takes a step for each bit of the quotient. A quotient that a double
// holds exactly is right or one too large, and a fused multiply-add then gives the remainder without rounding.
template <typename Floating>
Floating remainder(Floating dividend, Floating divisor) {
  const double whole = std::abs(dividend), part = std::abs(divisor);
  if (whole < part) return dividend;
  const double quotient = whole / part;
  if (!std::isless(quotient, 0x1p53)) return std::fmod(dividend, divisor);
  const double rest = std::fma(-static_cast<double>(static_cast<int64_t>(quotient)), part, whole);
  return static_cast<Floating>(std::copysign(rest < 0 ? rest + part : rest, dividend));
}

}  // namespace kiln::elementary
