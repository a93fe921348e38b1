#include "jdk-stubs/intrinsics.h"

#include <span>
#include <string_view>

#include "model/class.h"

namespace kiln::jdk {

namespace {

struct Member {
  std::string_view name;  // of all its overloads
  Intrinsic intrinsic;
};

struct Holder {
  std::string_view name;
  std::span<const Member> members;
};

using enum Intrinsic;

constexpr Member kMath[] = {{"abs", Abs},   {"min", Min},     {"max", Max},
                            {"sqrt", Sqrt}, {"floor", Floor}, {"ceil", Ceil},
                            {"rint", Rint}, {"fma", Fma},     {"multiplyHigh", MultiplyHigh}};
constexpr Member kIntegers[] = {{"bitCount", BitCount},
                                {"numberOfLeadingZeros", LeadingZeros},
                                {"numberOfTrailingZeros", TrailingZeros},
                                {"reverseBytes", ReverseBytes}};
constexpr Member kFloat[] = {{"floatToRawIntBits", RawBits}, {"intBitsToFloat", RawBits}};
constexpr Member kDouble[] = {{"doubleToRawLongBits", RawBits}, {"longBitsToDouble", RawBits}};

constexpr Holder kHolders[] = {
    {"java/lang/Math", kMath},     {"java/lang/StrictMath", kMath}, {"java/lang/Integer", kIntegers},
    {"java/lang/Long", kIntegers}, {"java/lang/Float", kFloat},     {"java/lang/Double", kDouble},
};

}  // namespace

Intrinsic intrinsic_of(const Method& method) {
  const std::string_view holder_name = method.holder->name.view();
  for (const Holder& holder : kHolders) {
    if (holder.name != holder_name) continue;
    for (const Member& member : holder.members) {
      if (method.name == member.name) return member.intrinsic;
    }
  }
  return None;
}

}  // namespace kiln::jdk
