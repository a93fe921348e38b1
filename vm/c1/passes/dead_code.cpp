// Removes the nodes that nothing needs: it marks from those with an effect, through inputs and states.
#include "c1/hir/states.h"
#include "c1/hir/uses.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

namespace {

// A program may ask for a huge array just to see the OutOfMemoryError.
constexpr int64_t kLongestRemovedArray = 1024;

bool is_needed_anyway(const Node* node) {
  if (node->has(kKept) || node->has(kEnds)) return true;
  if (node->is(Op::NewArray) && !(node->input(1)->is_constant() && node->input(1)->bits <= kLongestRemovedArray))
    return true;
  return node->has(kSafepoint) ? has_handler(node) : node->has_place() && node->place.is_ordered;
}

}  // namespace

void remove_dead_code(Graph& graph) {
  std::vector<bool> is_needed(graph.node_count());
  std::vector<Node*> work;
  const auto need = [&](Node* node) {
    if (is_needed[node->id]) return;
    is_needed[node->id] = true;
    work.push_back(node);
  };
  for_each_node(graph, [&](Node* node) {
    if (is_needed_anyway(node)) need(node);
  });
  const uint32_t mark = graph.new_mark();
  while (!work.empty()) {
    Node* node = work.back();
    work.pop_back();
    for (Node* input : node->inputs) need(input);
    for_each_state_value(node->state, mark, need);
  }
  const auto is_dead = [&](const Node* node) { return !is_needed[node->id]; };
  for (Block* block : graph.blocks) {
    std::erase_if(block->phis, is_dead);
    std::erase_if(block->nodes, is_dead);
  }
}

}  // namespace kiln::c1
