// Arithmetic on ranges of integers, and on the orders in which two integers can stand.
#pragma once

#include "c1/hir/node.h"

namespace kiln::c1 {

// The values that an Int or Long may have.
struct Range {
  static Range of(Type type) { return type == Type::Int ? Range{INT32_MIN, INT32_MAX} : Range{INT64_MIN, INT64_MAX}; }
  static Range of(BasicType type);
  bool lies_in(Range other) const { return low >= other.low && high <= other.high; }

  int64_t low, high;
};

// Two integers are equal, or stand in one of four orders, as signed and as unsigned numbers. A condition is a set of
// those.
enum Order {
  kSame = 1,
  kLessBelow = 2,
  kLessAbove = 4,
  kGreaterBelow = 8,
  kGreaterAbove = 16,
  kLess = kLessBelow | kLessAbove,
  kGreater = kGreaterBelow | kGreaterAbove,
  kBelow = kLessBelow | kGreaterBelow,
  kAbove = kLessAbove | kGreaterAbove,
  kAnyOrder = kSame | kLess | kGreater,
};

int orders_of(Condition condition);
int orders_of(Range left, Range right);

// The part of `range` whose values can stand in one of `orders` to a value of `other`.
Range restrict(Range range, int orders, Range other);

Range range_of_binary(const Node* node, Range left, Range right);

}  // namespace kiln::c1
