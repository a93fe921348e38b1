// The comparison that a Branch, Guard or Select makes, as a value of its own.
#pragma once

#include "c1/hir/graph.h"

namespace kiln::c1 {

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
