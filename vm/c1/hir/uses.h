// Questions about nodes that several passes ask.
#pragma once

#include "c1/hir/graph.h"

namespace kiln::c1 {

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

}  // namespace kiln::c1
