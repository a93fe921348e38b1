#include "c1/simplify/facts.h"

#include <algorithm>
#include <cmath>

#include "c1/simplify/stamps.h"

namespace kiln::c1 {

namespace {

constexpr int kMostFactsRead = 48;  // for one value, so that the time for a query is bounded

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

// The part of `range` whose values can stand in one of `orders` to a value of `other`.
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

bool is_one_less(const Node* node, const Node* than) {
  return node->is(Op::Add) && node->input(0) == than && node->input(1)->is_constant(-1);
}

bool compare_floats(Condition condition, double left, double right) {
  if (std::isunordered(left, right)) return condition == Condition::NotEqual || condition >= Condition::Below;
  return (orders_of(condition) & (left == right ? kSame : left < right ? kLessBelow : kGreaterAbove)) != 0;
}

double floating_value(const Node* constant) {
  return constant->type == Type::Float ? from_slot<float>(constant->bits) : from_slot<double>(constant->bits);
}

std::optional<bool> unless(bool is_negated, std::optional<bool> answer) {
  return answer && is_negated ? !*answer : answer;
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

void Facts::add(const Node* subject, Fact fact) {
  if (subject->is_constant()) return;
  if (subject->id >= facts_.size()) facts_.resize(2 * subject->id + 64);
  fact.next = facts_[subject->id];
  facts_[subject->id] = arena_.make<Fact>(fact);
}

void Facts::for_each_fact(const Block* block, const Node* subject, const auto& visit) const {
  const Fact* fact = block != nullptr && subject->id < facts_.size() ? facts_[subject->id] : nullptr;
  for (int count = 0; fact != nullptr && count < kMostFactsRead; fact = fact->next, ++count) {
    if (fact->block->dominates(block)) visit(*fact);
  }
}

void Facts::learn(const Block* block, const Node* reference, Stamp stamp) {
  add(reference, {.block = block, .stamp = stamp});
}

void Facts::learn(const Block* block, Test test) {
  const auto [condition, left, right] = test;
  if (is_floating(left->type)) return;
  if (left->type == Type::Reference && right->is_constant(0) && condition == Condition::NotEqual) {
    return learn(block, left, {.is_non_null = true});
  }
  if (left->is(Op::ClassOf) && right->is_constant()) {
    if (condition == Condition::Equal) learn(block, left->input(0), exact_stamp(*right->pointer<Class>()));
    if (condition == Condition::Subtype) learn(block, left->input(0), stamp_for(*right->pointer<Class>()));
  }
  add(left, {.block = block, .other = right, .condition = condition});
  if (condition < Condition::Subtype) add(right, {.block = block, .other = left, .condition = mirror(condition)});
}

Stamp Facts::stamp_of(const Block* block, const Node* reference) const {
  Stamp stamp = reference->stamp;
  if (stamp.is_exact && stamp.is_non_null) return stamp;
  for_each_fact(block, reference, [&](const Fact& fact) {
    if (fact.other == nullptr) stamp = both(stamp, fact.stamp);
  });
  return stamp;
}

Stamp Facts::stamp_of_inputs(const Node* phi) const {
  std::optional<Stamp> common;
  bool may_be_null = false;
  for (size_t index = 0; index < phi->inputs.size(); ++index) {
    const Node* input = phi->input(index);
    may_be_null |= input->is_constant(0);
    if (input->is_constant(0)) continue;
    const Stamp stamp = stamp_of(phi->block->predecessors[index], input);
    common = either(common.value_or(stamp), stamp);
  }
  if (common && may_be_null) common->is_non_null = false;
  return common.value_or(Stamp{});
}

Range Facts::range_of(const Block* block, const Node* integer, int depth) const {
  if (integer->is_constant()) return {integer->bits, integer->bits};
  Range range = range_of_operation(block, integer, depth);
  for_each_fact(block, integer, [&](const Fact& fact) {
    const Range other = range_of_operation(block, fact.other, 0);
    const Range narrower = restrict(range, orders_of(fact.condition), other);
    if (narrower.low <= narrower.high) range = narrower;  // otherwise the block never runs
  });
  return range;
}

Range Facts::range_of_operation(const Block* block, const Node* node, int depth) const {
  const Range all = Range::of(node->type);
  // No fact applies to these: an input of a phi may stem from an earlier turn of a loop.
  const auto hull = [&](std::span<Node* const> values) {
    Range result{INT64_MAX, INT64_MIN};
    for (const Node* value : values) {
      const Range range = range_of_operation(nullptr, value, depth - 1);
      result = {std::min(result.low, range.low), std::max(result.high, range.high)};
    }
    return result;
  };
  if (node->is_constant()) return {node->bits, node->bits};
  if (node->is(Op::ArrayLength)) return {0, INT32_MAX};
  if (node->is(Op::Load)) return Range::of(node->place.stored);
  if (node->is(Op::ToByte)) return Range::of(BasicType::Byte);
  if (node->is(Op::ToShort)) return Range::of(BasicType::Short);
  if (node->op >= Op::BitCount && node->op <= Op::TrailingZeros) return {0, 64};
  if (depth <= 0) return all;
  if (node->is(Op::Select)) return hull(node->inputs.last(2));
  // The phis of loops start with one input and grow, so they may be incomplete.
  if (node->is(Op::Phi))
    return node->bits == 0 && node->inputs.size() > 1 && node->inputs.size() < 8 ? hull(node->inputs) : all;
  if (node->is(Op::Convert) && is_integral(node->input(0)->type)) {
    const Range input = range_of(block, node->input(0), depth - 1);
    return input.lies_in(all) ? input : all;
  }
  if (node->op < Op::Add || node->op > Op::Max || node->inputs.size() != 2) return all;
  return range_of_binary(node, range_of(block, node->input(0), depth - 1), range_of(block, node->input(1), depth - 1));
}

int Facts::possible_orders(const Block* block, const Node* left, const Node* right) const {
  if (left == right) return kSame;
  int orders = kAnyOrder;
  for_each_fact(block, left, [&](const Fact& fact) {
    if (fact.other == right) orders &= orders_of(fact.condition);
  });
  if (!is_integral(left->type)) return orders;
  const Range bound = range_of(block, right);
  orders &= orders_of(range_of(block, left), bound);
  // The usual ways to keep an index in range.
  if (left->is(Op::Rem) && left->input(1) == right && bound.low >= 0) orders &= kLess;
  if (left->is(Op::And) && bound.low > 0 &&
      (is_one_less(left->input(0), right) || is_one_less(left->input(1), right))) {
    orders &= kLessBelow;
  }
  if (is_one_less(left, right) && bound.low >= 0) orders &= kLess;
  return orders;
}

std::optional<bool> Facts::are_same(const Block* block, const Node* left, const Node* right) const {
  if (left->is_constant() && right->is_constant()) return left == right;
  if (left->type == Type::Reference && left != right) {
    if (right->is_constant(0) && stamp_of(block, left).is_non_null) return false;
    if (are_distinct(left, right)) return false;
  }
  if (left->is(Op::ClassOf) && right->is_constant()) {
    const Stamp stamp = stamp_of(block, left->input(0));
    if (stamp.is_exact) return stamp.klass == right->pointer<Class>();
    if (stamp.klass != nullptr && !right->pointer<Class>()->is_subtype_of(*stamp.klass)) return false;
  }
  const int orders = possible_orders(block, left, right);
  if (orders == kSame || (orders & kSame) == 0) return orders == kSame;
  return std::nullopt;
}

std::optional<bool> Facts::is_subtype(const Block* block, const Node* klass, const Node* super) const {
  if (klass == super) return true;
  std::optional<bool> answer;
  if (super->is_constant() && !super->is_constant(0)) {
    const Class& type = *super->pointer<Class>();
    if (klass->is_constant()) return klass->pointer<Class>()->is_subtype_of(type);
    if (klass->is(Op::ClassOf)) answer = is_instance(stamp_of(block, klass->input(0)), type);
  }
  for_each_fact(block, klass, [&](const Fact& fact) {
    if (fact.other == super && fact.condition >= Condition::Subtype) answer = fact.condition == Condition::Subtype;
  });
  return answer;
}

std::optional<bool> Facts::decide(const Block* block, Test test) const {
  const auto [condition, left, right] = test;
  if (is_floating(left->type)) {
    if (!left->is_constant() || !right->is_constant()) return std::nullopt;
    return compare_floats(condition, floating_value(left), floating_value(right));
  }
  if (condition <= Condition::NotEqual) return unless(condition == Condition::NotEqual, are_same(block, left, right));
  if (condition >= Condition::Subtype)
    return unless(condition == Condition::NotSubtype, is_subtype(block, left, right));
  const int orders = possible_orders(block, left, right);
  if ((orders & ~orders_of(condition)) == 0) return true;
  if ((orders & orders_of(condition)) == 0) return false;
  return std::nullopt;
}

}  // namespace kiln::c1
