#include "c1/simplify/simplifier.h"

#include <algorithm>

#include "base/open_addressing.h"
#include "c1/simplify/stamps.h"

namespace kiln::c1 {

namespace {

size_t hash_of(const Node* node) {
  uint64_t hash = static_cast<uint64_t>(node->op) + (node->has_place() ? node->place.offset << 8 : 0);
  for (const Node* input : node->inputs) hash = (hash + input->id) * kGoldenRatio;
  return hash >> 32;
}

bool are_congruent(const Node* first, const Node* second) {
  return first->op == second->op && first->type == second->type && first->condition == second->condition &&
         std::ranges::equal(first->inputs, second->inputs) &&
         (first->has_place() ? first->place == second->place : first->bits == second->bits);
}

Node*& slot_for(std::vector<Node*>& table, const Node* node) {
  for (size_t index = hash_of(node);; ++index) {
    Node*& slot = table[index & (table.size() - 1)];
    if (slot == nullptr || are_congruent(slot, node)) return slot;
  }
}

}  // namespace

Node* Simplifier::add(Node* node) {
  if (!is_reachable()) return node;
  if (node->method == nullptr) {
    node->method = method;
    node->bci = bci;
  }
  if (node->is(Op::Guard)) return add_guard(node);
  if (node->is(Op::Select)) canonical(Test::of(node)).put_in(node);
  Node* simpler = node->op <= Op::Select ? fold_arithmetic(*this, node) : fold_object_access(*this, node);
  if (simpler != nullptr) return simpler;
  if (is_repeatable(node)) {
    if (Node* equal = number(node); equal != node) return equal;
  } else {
    memory.pass(graph.arena, node);
  }
  block->append(node);
  if (node->is(Op::NewInstance) && graph.request.level == Level::Optimized) note_zero_fields(*this, node);
  return node;
}

Node* Simplifier::add_guard(Node* guard) {
  const Test test = canonical(Test::of(guard));
  const std::optional<bool> holds = decide(test);
  if (!holds) {
    test.put_in(guard);
    facts.learn(block, test);
    block->append(guard);
    return guard;
  }
  if (!*holds) {
    guard->op = Op::Trap;
    guard->inputs = {};
    graph.end_block(std::exchange(block, nullptr), guard);
  }
  return nullptr;
}

// An equal node that does not dominate this one gives way to it: the blocks that follow are likelier to be below this.
Node* Simplifier::number(Node* node) {
  if (2 * value_count_ > values_.size()) {
    for (Node* value : std::exchange(values_, std::vector<Node*>(4 * values_.size()))) {
      if (value != nullptr) slot_for(values_, value) = value;
    }
  }
  Node*& slot = slot_for(values_, node);
  if (slot == nullptr) ++value_count_;
  if (slot == nullptr || !slot->block->dominates(block)) slot = node;
  return slot;
}

Node* Simplifier::binary(Op op, Node* left, int64_t right) {
  const bool is_shift = op >= Op::Shl && op <= Op::RotateLeft;
  const bool is_int = is_shift || left->type == Type::Int;
  return binary(op, left, is_int ? graph.int_constant(static_cast<int32_t>(right)) : graph.long_constant(right));
}

Node* Simplifier::select(Test test, Node* if_true, Node* if_false) {
  Node* node = graph.new_node(Op::Select, if_true->type, {test.left, test.right, if_true, if_false});
  node->condition = test.condition;
  return add(node);
}

Node* Simplifier::load(Type type, Node* base, Node* index, Place place, Stamp stamp) {
  Node* node = graph.new_node(Op::Load, type, {base, index});
  node->place = place;
  node->stamp = stamp;
  return add(node);
}

Node* Simplifier::load_fixed(Type type, Node* base, size_t offset) {
  return load(type, base, zero(Type::Int),
              {.offset = static_cast<int32_t>(offset), .stored = BasicType::Long, .region = Region::Fixed});
}

Node* Simplifier::narrow(Node* value, BasicType type) {
  if (type == BasicType::Byte) return emit(Op::ToByte, Type::Int, {value});
  if (type == BasicType::Short) return emit(Op::ToShort, Type::Int, {value});
  if (type == BasicType::Char) return binary(Op::And, value, UINT16_MAX);
  return type == BasicType::Boolean ? binary(Op::And, value, 1) : value;
}

void Simplifier::guard(Test test, TrapReason reason, State* state) {
  Node* node = graph.new_node(Op::Guard, Type::Void, {test.left, test.right});
  node->condition = test.condition;
  node->trap = reason;
  node->state = state;
  add(node);
}

// A comparison of the outcome of a comparison, as after compare() or a method that returns a boolean.
std::optional<Test> Simplifier::test_behind(Test test) const {
  const Node* choice = test.left;
  if (!choice->is(Op::Select) || choice->type != Type::Int || !test.right->is_constant()) return std::nullopt;
  const auto holds_for = [&](Node* value) { return facts.decide(nullptr, {test.condition, value, test.right}); };
  const std::optional<bool> first = holds_for(choice->input(2));
  if (!first) return std::nullopt;
  Test inner = Test::of(choice);
  if (holds_for(choice->input(3)) != !*first) {
    // The shape of order_of(): less, or else greater or equal. The first shares its answer with one of the others.
    const Node* rest = choice->input(3);
    if (!rest->is(Op::Select) || inner.condition != Condition::Less || rest->condition != Condition::NotEqual ||
        !is_integral(inner.left->type) || rest->input(0) != inner.left || rest->input(1) != inner.right) {
      return std::nullopt;
    }
    const std::optional<bool> if_greater = holds_for(rest->input(2)), if_equal = holds_for(rest->input(3));
    if (!if_greater || !if_equal || if_greater == if_equal) return std::nullopt;
    inner.condition = if_equal == first ? Condition::LessOrEqual : Condition::NotEqual;
  }
  return *first ? inner : inner.negated();
}

Test Simplifier::canonical(Test test) {
  if (test.condition >= Condition::Subtype) {
    if (!test.right->is_constant() || !is_final(*test.right->pointer<Class>())) return test;
    return {test.condition == Condition::Subtype ? Condition::Equal : Condition::NotEqual, test.left, test.right};
  }
  if (test.left->is_constant() && !test.right->is_constant()) test = test.mirrored();
  const auto [condition, left, right] = test;

  if (const std::optional<Test> direct = test_behind(test)) return *direct;
  // A remainder is 0 whatever the sign.
  if (condition <= Condition::NotEqual && left->is(Op::Rem) && right->is_constant(0) && left->input(1)->is_constant() &&
      left->input(1)->bits > 0 && std::has_single_bit<uint64_t>(left->input(1)->bits)) {
    return {condition, binary(Op::And, left->input(0), left->input(1)->bits - 1), right};
  }
  if (left->type == Type::Reference && left->is(Op::Load)) {
    Node* first = class_behind(graph, left);
    Node* second = first == nullptr ? nullptr : class_behind(graph, right);
    if (second != nullptr) return {condition, first, second};
  }
  // Integer.compareUnsigned() flips the signs.
  const int64_t sign = Range::of(left->type).low;
  if (condition >= Condition::Less && condition <= Condition::LessOrEqual && is_integral(left->type) &&
      left->is(Op::Add) && right->is(Op::Add) && left->input(1)->is_constant(sign) &&
      right->input(1)->is_constant(sign)) {
    constexpr int kToUnsigned = static_cast<int>(Condition::Below) - static_cast<int>(Condition::Less);
    return {static_cast<Condition>(static_cast<int>(condition) + kToUnsigned), left->input(0), right->input(0)};
  }
  return test;
}

}  // namespace kiln::c1
