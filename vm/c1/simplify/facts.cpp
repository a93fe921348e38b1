#include "c1/simplify/facts.h"

#include <algorithm>
#include <cmath>

#include "c1/simplify/stamps.h"

namespace kiln::c1 {

namespace {

constexpr int kMostFactsRead = 48;  // for one value, so that the time for a query is bounded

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
