#include "c1/hir/state_mapper.h"

namespace kiln::c1 {

std::span<Node*> StateMapper::map(std::span<Node*> values) {
  std::span<Node*> result = values;
  for (size_t index = 0; index < values.size(); ++index) {
    Node* value = values[index] == nullptr ? nullptr : map(values[index]);
    if (value == values[index]) continue;
    if (result.data() == values.data()) result = graph_.arena.copy(values);
    result[index] = value;
  }
  return result;
}

Node* StateMapper::map(Node* value) {
  if (!value->is(Op::Virtual)) return exchange_(value);
  if (const auto known = copies_.find(value); known != copies_.end()) return static_cast<Node*>(known->second);
  const std::span<Node*> fields = map(value->inputs);
  if (fields.data() == value->inputs.data()) return value;
  Node* copy = graph_.new_node(Op::Virtual, Type::Reference);
  copy->shape = value->shape;
  copy->inputs = fields;
  copies_.emplace(value, copy);
  return copy;
}

State* StateMapper::map(State* state) {
  if (state == nullptr) return nullptr;
  if (const auto known = copies_.find(state); known != copies_.end()) return static_cast<State*>(known->second);
  State* caller = map(state->caller);
  const std::span<Node*> values = map(state->values);
  if (caller == state->caller && values.data() == state->values.data()) return state;
  auto* copy = graph_.arena.make<State>(*state);
  copy->caller = caller;
  copy->values = values;
  // No lock is ever taken on an object that does not exist.
  for (size_t index = 0; index < copy->lock_count; ++index) {
    if (copy->locks()[index]->is(Op::Virtual)) copy->elided_locks |= 1U << index;
  }
  copies_.emplace(state, copy);
  return copy;
}

}  // namespace kiln::c1
