// The natives on numbers that are too small to be worth a JNI call, and the elementary functions of java.lang.Math.
//
// The bytecode of Math.sin() and its kin calls StrictMath, but `java` never runs it: HotSpot has routines of its own,
// which nearly always round correctly. So do the C library's, and these builtins stand in for the bytecode.
#include <cmath>

#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

// A slot holds raw bits, whatever their type.
template <typename Bits>
Bits same_bits(Bits bits) {
  return bits;
}

double square_root(double value) { return std::sqrt(value); }

template <double (*kFunction)(double)>
double from_c_library(double value) {
  return kFunction(value);
}

// The C library's log10() is less exact than the others.
double common_logarithm(double value) { return static_cast<double>(std::log10(static_cast<long double>(value))); }

// In C, a base of 1 or -1 gives 1 for these exponents.
double power(double base, double exponent) {
  if (std::abs(base) == 1 && !std::isfinite(exponent)) return NAN;
  return exponent == 2 ? base * base : std::pow(base, exponent);
}

constexpr Builtin kFloatBuiltins[] = {builtin<same_bits<int32_t>>("floatToRawIntBits"),
                                      builtin<same_bits<int32_t>>("intBitsToFloat")};
constexpr Builtin kDoubleBuiltins[] = {builtin<same_bits<int64_t>>("doubleToRawLongBits"),
                                       builtin<same_bits<int64_t>>("longBitsToDouble")};
constexpr Builtin kStrictBuiltins[] = {builtin<square_root>("sqrt")};
constexpr Builtin kMathBuiltins[] = {
    builtin<from_c_library<::sin>>("sin"),
    builtin<from_c_library<::cos>>("cos"),
    builtin<from_c_library<::tan>>("tan"),
    builtin<from_c_library<::exp>>("exp"),
    builtin<from_c_library<::log>>("log"),
    builtin<common_logarithm>("log10"),
    builtin<power>("pow"),
};

const BuiltinTable kMathTable("java/lang/Math", kMathBuiltins);
const BuiltinTable kFloatTable("java/lang/Float", kFloatBuiltins);
const BuiltinTable kDoubleTable("java/lang/Double", kDoubleBuiltins);
const BuiltinTable kStrictTable("java/lang/StrictMath", kStrictBuiltins);

}  // namespace
}  // namespace kiln::jdk
