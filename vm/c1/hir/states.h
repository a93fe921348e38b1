// Reading and borrowing the states from which deoptimisation rebuilds the interpreter's frames.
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

// The state of a node before `user` from which running again does no harm. The interpreter repeats all that lies
// between the two, so nothing there may have been written but objects that were also made there. Null if there is none.
State* state_to_repeat_from(const Node* user);

}  // namespace kiln::c1
