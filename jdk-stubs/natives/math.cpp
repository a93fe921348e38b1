// The natives on numbers that are too small to be worth a JNI call, and the elementary functions of java.lang.Math.
//
// The bytecode of Math.sin() and its kin calls StrictMath, but `java` never runs it. Here builtins stand in for it.
#include <cmath>

#include "jdk-stubs/jni/binding.h"
#include "jdk-stubs/support/builtin.h"
#include "model/elementary.h"

namespace kiln::jdk {
namespace {

// A slot holds raw bits, whatever their type.
template <typename Bits>
Bits same_bits(Bits bits) {
  return bits;
}

double square_root(double value) { return std::sqrt(value); }

// These functions of libjava.so take one or two doubles, never use their JNIEnv* and return at once. So the thread
// need not leave the VM for them.
Result<Slot> call_fdlibm(Thread& thread, Method& method, Arguments arguments) {
  const auto function = reinterpret_cast<double (*)(void* env, void* klass, double, double)>(
      KILN_TRY(jni_function_of(thread, method))->address.load());
  return to_slot(function(nullptr, nullptr, from_slot<double>(arguments[1]),
                          from_slot<double>(arguments[method.argument_slots - 1])));
}

constexpr Builtin fdlibm(std::string_view name) { return {name, {}, call_fdlibm}; }

constexpr Builtin kFloatBuiltins[] = {builtin<same_bits<int32_t>>("floatToRawIntBits"),
                                      builtin<same_bits<int32_t>>("intBitsToFloat")};
constexpr Builtin kDoubleBuiltins[] = {builtin<same_bits<int64_t>>("doubleToRawLongBits"),
                                       builtin<same_bits<int64_t>>("longBitsToDouble")};
constexpr Builtin kStrictBuiltins[] = {
    builtin<square_root>("sqrt"),
    fdlibm("sin"),
    fdlibm("cos"),
    fdlibm("tan"),
    fdlibm("asin"),
    fdlibm("acos"),
    fdlibm("atan"),
    fdlibm("atan2"),
    fdlibm("sinh"),
    fdlibm("cosh"),
    fdlibm("tanh"),
    fdlibm("log"),
    fdlibm("log10"),
    fdlibm("log1p"),
    fdlibm("expm1"),
    fdlibm("IEEEremainder"),
};
constexpr Builtin kMathBuiltins[] = {
    builtin<elementary::sin>("sin"), builtin<elementary::cos>("cos"), builtin<elementary::tan>("tan"),
    builtin<elementary::exp>("exp"), builtin<elementary::log>("log"), builtin<elementary::log10>("log10"),
    builtin<elementary::pow>("pow"),
};

const BuiltinTable kMathTable("java/lang/Math", kMathBuiltins);
const BuiltinTable kFloatTable("java/lang/Float", kFloatBuiltins);
const BuiltinTable kDoubleTable("java/lang/Double", kDoubleBuiltins);
const BuiltinTable kStrictTable("java/lang/StrictMath", kStrictBuiltins);

}  // namespace
}  // namespace kiln::jdk
