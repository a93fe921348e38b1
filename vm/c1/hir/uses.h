// Questions about nodes that several passes ask.
#pragma once

#include "c1/hir/graph.h"

namespace kiln::c1 {

// Visits a slot of a state as a Node*&; for a Virtual, the slots of its fields instead.
void for_each_real_value(Node*& slot, const auto& visit) {
  if (slot == nullptr) return;
  if (!slot->is(Op::Virtual)) return visit(slot);
  for (Node*& field : slot->inputs) for_each_real_value(field, visit);
}

// Visits the values of a state and of its callers, but skips the states that a walk with this mark has seen.
void for_each_state_value(State* state, uint32_t mark, const auto& visit) {
  for (; state != nullptr && state->mark != mark; state = state->caller) {
    state->mark = mark;
    for (Node*& slot : state->values) for_each_real_value(slot, visit);
  }
}

void for_each_node(const Graph& graph, const auto& visit) {
  for (const Block* block : graph.blocks) block->for_each_node(visit);
}

inline std::span<Block* const> blocks_of(const Graph& graph, const Loop& loop) {
  return std::span(graph.blocks).subspan(loop.header->index, loop.end - loop.header->index);
}

inline bool is_allocation(const Node* node) { return node->is(Op::NewInstance) || node->is(Op::NewArray); }

// Whether two references are sure to differ: a new object is none that was there before it.
inline bool are_distinct(const Node* first, const Node* second) {
  const auto is_newer = [](const Node* node, const Node* other) {
    return is_allocation(node) && (is_allocation(other) || other->is_constant() || other->is(Op::Parameter) ||
                                   (other->block != node->block && other->block->dominates(node->block)));
  };
  return first != second &&
         ((first->is_constant() && second->is_constant()) || is_newer(first, second) || is_newer(second, first));
}

// Whether an exception from the node goes to a block of this graph.
inline bool has_handler(const Node* node) { return node->block->end->is(Op::Try) && node->block->nodes.back() == node; }

// Whether the node gives the same value whenever its inputs are the same.
inline bool is_repeatable(const Node* node) {
  if (node->is(Op::Load)) return node->place.region == Region::Fixed;
  return (info(node->op).effects & ~(kCommutes | kChecked)) == 0;
}

// Whether any memory may hold something else after the node. Later loads may move up across an Unlock (JLS 17.4).
inline bool changes_any_memory(const Node* node) {
  if (!node->has_place()) return node->has(kWrites) && !node->is(Op::Unlock);
  return node->place.is_ordered || (node->has(kWrites) && node->place.region == Region::Anywhere);
}

// The type that carries the bits of a value through the runtime's calls.
constexpr Type bits_type_of(Type type) {
  return type == Type::Float ? Type::Int : type == Type::Double ? Type::Long : type;
}

// The one value, other than itself, that a phi has as its inputs; null if there are more.
inline Node* sole_input(const Node* phi) {
  Node* sole = nullptr;
  for (Node* stale : phi->inputs) {
    Node* input = resolve(stale);
    if (input == phi || input == sole) continue;
    if (sole != nullptr) return nullptr;
    sole = input;
  }
  return sole;
}

// The state of a node before `user` from which running again does no harm: all that has been written since are
// objects that were also made since. Null if there is none.
State* state_to_repeat_from(const Node* user);

// Whether a Guard or Branch tells something about the class of an object, or that it or a pointer is not null.
inline bool tests_type(const Node* node) {
  const Node* tested = node->input(0);
  return tested->is(Op::ClassOf) ||
         (tested->type != Type::Int && !is_floating(tested->type) && node->input(1)->is_constant(0));
}

// Two values that are compared.
struct Test {
  static Test of(const Node* node) { return {node->condition, node->input(0), node->input(1)}; }
  void put_in(Node* node) const {
    node->condition = condition;
    node->inputs[0] = left;
    node->inputs[1] = right;
  }
  Test negated() const { return {negate(condition, left->type), left, right}; }
  Test mirrored() const { return {mirror(condition), right, left}; }

  Condition condition;
  Node* left;
  Node* right;
};

// What is known on arrival in `block`, whose only predecessor ends in a Branch.
inline Test test_leading_to(const Block* block) {
  const Block* from = block->predecessors.front();
  return from->successors.front() == block ? Test::of(from->end) : Test::of(from->end).negated();
}

inline bool follows_branch(const Block* block) {
  return block->predecessors.size() == 1 && block->predecessors.front()->end->is(Op::Branch);
}

}  // namespace kiln::c1
