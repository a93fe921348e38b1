#include "c1/simplify/ranges.h"

#include <algorithm>
#include <bit>

namespace kiln::c1 {

namespace {

// The range of a function that is monotonic in each argument, or every value if it can overflow.
Range corners(Range left, Range right, Type type, const auto& overflows) {
  Range result{INT64_MAX, INT64_MIN};
  for (const int64_t first : {left.low, left.high}) {
    for (const int64_t second : {right.low, right.high}) {
      int64_t value = 0;
      if (overflows(first, second, &value)) return Range::of(type);
      result = {std::min(result.low, value), std::max(result.high, value)};
    }
  }
  return result.lies_in(Range::of(type)) ? result : Range::of(type);
}

}  // namespace

Range Range::of(BasicType type) {
  switch (type) {
    case BasicType::Boolean:  // Unsafe can store any byte
      return {0, UINT8_MAX};
    case BasicType::Byte:
      return {INT8_MIN, INT8_MAX};
    case BasicType::Char:
      return {0, UINT16_MAX};
    case BasicType::Short:
      return {INT16_MIN, INT16_MAX};
    default:
      return of(type_of(type));
  }
}

int orders_of(Condition condition) {
  constexpr int kOrders[] = {kSame,  kLess | kGreater, kLess,  kGreater | kSame, kGreater,  kLess | kSame,
                             kBelow, kAbove | kSame,   kAbove, kBelow | kSame,   kAnyOrder, kAnyOrder};
  return kOrders[static_cast<size_t>(condition)];
}

int orders_of(Range left, Range right) {
  int orders = kAnyOrder;
  if (left.high < right.low || left.low > right.high) orders &= ~kSame;
  if (left.low >= right.high) orders &= ~kLess;
  if (left.high <= right.low) orders &= ~kGreater;
  // The two views differ exactly when the signs do.
  if (left.low >= 0 || right.high < 0) orders &= ~kLessAbove;
  if (right.low >= 0 || left.high < 0) orders &= ~kGreaterBelow;
  if ((left.high < 0 && right.low >= 0) || (left.low >= 0 && right.high < 0)) orders &= ~(kLessBelow | kGreaterAbove);
  return orders;
}

Range restrict(Range range, int orders, Range other) {
  if (other.low >= 0) {
    orders &= ~kGreaterBelow;
    if ((orders & kLessAbove) == 0) range.low = std::max<int64_t>(range.low, 0);
  }
  const int strict = (orders & kSame) == 0 ? 1 : 0;
  if ((orders & kGreater) == 0 && other.high > INT64_MIN) range.high = std::min(range.high, other.high - strict);
  if ((orders & kLess) == 0 && other.low < INT64_MAX) range.low = std::max(range.low, other.low + strict);
  if (strict != 0 && other.low == other.high && range.low < range.high) {
    if (range.low == other.low) ++range.low;
    if (range.high == other.low) --range.high;
  }
  return range;
}

Range range_of_binary(const Node* node, Range left, Range right) {
  const Range all = Range::of(node->type);
  const int width = width_of(node->type);
  const int shift = static_cast<int>(right.low) & (width - 1);
  const bool is_fixed = right.low == right.high;
  switch (node->op) {
    case Op::Add:
      return corners(left, right, node->type, [](auto a, auto b, auto* c) { return __builtin_add_overflow(a, b, c); });
    case Op::Sub:
      return corners(left, right, node->type, [](auto a, auto b, auto* c) { return __builtin_sub_overflow(a, b, c); });
    case Op::Mul:
      return corners(left, right, node->type, [](auto a, auto b, auto* c) { return __builtin_mul_overflow(a, b, c); });
    case Op::Div:
      return is_fixed && right.low > 0 ? Range{left.low / right.low, left.high / right.low} : all;
    case Op::Rem:
      if (right.low < 0 || right.high < 1) return left.low >= 0 ? Range{0, left.high} : all;
      return {left.low >= 0 ? 0 : 1 - right.high, right.high - 1};
    case Op::And:
      if (left.low < 0 && right.low < 0) return all;
      return {0, std::min(left.low >= 0 ? left.high : all.high, right.low >= 0 ? right.high : all.high)};
    case Op::Or:
    case Op::Xor:
      if (left.low < 0 || right.low < 0) return all;
      return {0, static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(left.high | right.high) + 1) - 1)};
    case Op::Shl:
      if (!is_fixed || !left.lies_in({all.low >> shift, all.high >> shift})) return all;
      return {left.low << shift, left.high << shift};
    case Op::Ushr:
      if (left.low < 0) return is_fixed && shift != 0 ? Range{0, all.high >> (shift - 1)} : all;
      [[fallthrough]];
    case Op::Shr:
      if (is_fixed) return {left.low >> shift, left.high >> shift};
      return {std::min<int64_t>(left.low, 0), std::max<int64_t>(left.high, 0)};
    case Op::Min:
      return {std::min(left.low, right.low), std::min(left.high, right.high)};
    case Op::Max:
      return {std::max(left.low, right.low), std::max(left.high, right.high)};
    default:
      return all;
  }
}

}  // namespace kiln::c1
