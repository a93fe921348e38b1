#include "jdk-stubs/intrinsics.h"

#include <algorithm>
#include <span>
#include <string_view>

#include "model/class.h"

namespace kiln::jdk {

namespace {

struct Member {
  std::string_view name;
  Intrinsic intrinsic;
  std::string_view descriptor;  // empty for all overloads
};

struct Holder {
  std::string_view name;
  std::span<const Member> members;
};

using enum Intrinsic;

// clang-format off
constexpr Member kMath[] = {
    {"sin", Sin}, {"cos", Cos}, {"tan", Tan}, {"exp", Exp}, {"log", Log}, {"log10", Log10}, {"pow", Pow},
    // StrictMath shares the rest.
    {"abs", Abs}, {"min", Min}, {"max", Max}, {"sqrt", Sqrt}, {"floor", Floor}, {"ceil", Ceil}, {"rint", Rint},
    {"fma", Fma}, {"multiplyHigh", MultiplyHigh}, {"floorMod", FloorMod, "(II)I"}, {"floorMod", FloorMod, "(JJ)J"},
    {"floorDiv", FloorDiv, "(II)I"}, {"floorDiv", FloorDiv, "(JJ)J"}};
constexpr Member kIntegers[] = {
    {"bitCount", BitCount}, {"numberOfLeadingZeros", LeadingZeros}, {"numberOfTrailingZeros", TrailingZeros},
    {"reverseBytes", ReverseBytes}, {"compare", Compare},
    {"valueOf", Box, "(I)Ljava/lang/Integer;"}, {"valueOf", Box, "(J)Ljava/lang/Long;"}};
constexpr Member kCharacter[] = {{"valueOf", Box}};
constexpr Member kReflection[] = {{"getCallerClass", CallerClass}};
constexpr Member kArraysSupport[] = {{"vectorizedMismatch", Mismatch}};
constexpr Member kBigInteger[] = {
    {"implMultiplyToLen", MultiplyDigits}, {"implSquareToLen", SquareDigits},
    {"implMontgomeryMultiply", MultiplyModulo}, {"implMontgomerySquare", SquareModulo}};
constexpr Member kFloat[] = {{"floatToRawIntBits", RawBits}, {"intBitsToFloat", RawBits}};
constexpr Member kDouble[] = {{"doubleToRawLongBits", RawBits}, {"longBitsToDouble", RawBits}};
constexpr Member kObject[] = {{"<init>", Construct}, {"getClass", GetClass}, {"hashCode", IdentityHash}, {"clone", Clone}};
constexpr Member kSystem[] = {{"identityHashCode", IdentityHash}, {"arraycopy", CopyArray}};
constexpr Member kClass[] = {
    {"isInstance", IsInstance}, {"cast", Cast}, {"isAssignableFrom", IsAssignableFrom}, {"isArray", IsArray},
    {"isPrimitive", IsPrimitive}, {"isInterface", IsInterface}, {"isHidden", IsHidden},
    {"getModifiers", Modifiers}, {"getSuperclass", Superclass}};
constexpr Member kThread[] = {{"currentThread", CurrentThread}, {"onSpinWait", SpinWait}};
constexpr Member kArray[] = {{"newArray", NewArray}, {"getLength", ArrayLength}};
constexpr Member kReference[] = {{"reachabilityFence", KeepAlive}, {"refersTo", RefersTo}};
constexpr Member kHandles[] = {{"isCompileConstant", IsCompileConstant}, {"profileBoolean", FirstArgument}};
constexpr Member kIndexChecks[] = {{"checkIndex", CheckIndex}};
constexpr Member kLatin1[] = {
    {"equals", EqualBytes}, {"compareTo", CompareLatin1, "([B[B)I"}, {"indexOfChar", IndexOfByte},
    {"indexOf", IndexOfBytes, "([BI[BII)I"}, {"inflate", Inflate}};
constexpr Member kUtf16[] = {
    {"getChar", AccessCharacter}, {"putChar", AccessCharacter}, {"equals", EqualBytes},
    {"compareTo", CompareUtf16, "([B[B)I"}, {"indexOfCharUnsafe", IndexOfCharacter},
    {"compress", Compress, "([CI[BII)I"}, {"compress", Compress, "([BI[BII)I"}};
constexpr Member kCoding[] = {{"hasNegatives", HasNegatives}};
constexpr Member kUnsafe[] = {
    {"loadFence", LightFence}, {"storeFence", LightFence}, {"fullFence", FullFence},
    {"allocateInstance", AllocateInstance}};

constexpr std::string_view kUnsafeName = "jdk/internal/misc/Unsafe";

constexpr Holder kHolders[] = {
    {"java/lang/Math", kMath}, {"java/lang/StrictMath", std::span(kMath).subspan(7)},
    {"java/lang/Integer", kIntegers}, {"java/lang/Long", kIntegers},
    {"java/lang/Float", kFloat}, {"java/lang/Double", kDouble},
    {"java/lang/Object", kObject}, {"java/lang/System", kSystem}, {"java/lang/Class", kClass},
    {"java/lang/Thread", kThread}, {"java/lang/reflect/Array", kArray}, {"java/lang/ref/Reference", kReference},
    {"java/lang/invoke/MethodHandleImpl", kHandles},
    {"jdk/internal/util/Preconditions", kIndexChecks}, {"java/lang/String", kIndexChecks},
    {"java/lang/StringLatin1", kLatin1}, {"java/lang/StringUTF16", kUtf16}, {"java/lang/StringCoding", kCoding},
    {"java/lang/Character", kCharacter}, {"jdk/internal/reflect/Reflection", kReflection},
    {"jdk/internal/util/ArraysSupport", kArraysSupport}, {"java/math/BigInteger", kBigInteger},
    {kUnsafeName, kUnsafe}};

// The name of an accessor of Unsafe is a verb, a type and a mode. The library builds the other ones on these.
struct Accessor {
  std::string_view verb, mode;
  Intrinsic intrinsic;
};
constexpr Accessor kAccessors[] = {
    {"get", "", Get}, {"get", "Unaligned", Get}, {"get", "Volatile", GetOrdered},
    {"put", "", Put}, {"put", "Unaligned", Put}, {"put", "Volatile", PutVolatile},
    {"put", "Release", PutOrdered}, {"put", "Opaque", PutOrdered},
    {"compareAndSet", "", CompareAndSet}, {"compareAndExchange", "", CompareAndExchange},
    {"getAndAdd", "", GetAndAdd}, {"getAndSet", "", GetAndSet}};
// Only the first three have atomic updates.
constexpr std::string_view kAccessedTypes[] = {
    "Int", "Long", "Reference", "Boolean", "Byte", "Char", "Short", "Float", "Double"};
// clang-format on

Intrinsic accessor_of(const Method& method) {
  const std::string_view name = method.name.view();
  const std::string_view descriptor = method.descriptor.view();
  const bool takes_byte_order = name.ends_with("Unaligned") && descriptor.find("Z)") != std::string_view::npos;
  if (!descriptor.starts_with("(Ljava/lang/Object;J") || takes_byte_order) return None;
  for (const auto& [verb, mode, intrinsic] : kAccessors) {
    if (!name.starts_with(verb) || !name.substr(verb.size()).ends_with(mode)) continue;
    const auto types = std::span(kAccessedTypes).first(intrinsic >= CompareAndSet ? 3 : std::size(kAccessedTypes));
    if (std::ranges::count(types, name.substr(verb.size(), name.size() - verb.size() - mode.size())) != 0)
      return intrinsic;
  }
  return None;
}

}  // namespace

Intrinsic intrinsic_of(const Method& method) {
  const Holder* holder = std::ranges::find(kHolders, method.holder->name.view(), &Holder::name);
  if (holder == std::end(kHolders)) return None;
  for (const Member& member : holder->members) {
    if (method.name == member.name && (member.descriptor.empty() || method.descriptor == member.descriptor))
      return member.intrinsic;
  }
  return holder->name == kUnsafeName ? accessor_of(method) : None;
}

}  // namespace kiln::jdk
