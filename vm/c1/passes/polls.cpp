// Removes the polls that the time to a safepoint does not depend on.
#include <algorithm>

#include "c1/hir/uses.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

namespace {

// Below the stack's limit there is room for one more frame that calls nothing, if it is a small one.
constexpr uint32_t kLargestUncheckedLeaf = 1000;  // nodes

bool calls_java(const Block* block) {
  return std::ranges::any_of(block->nodes, [](const Node* node) { return node->is(Op::Call); });
}

}  // namespace

void remove_needless_polls(Graph& graph) {
  if (graph.node_count() > kLargestUncheckedLeaf || std::ranges::any_of(graph.blocks, calls_java)) return;
  std::erase_if(graph.entry()->nodes, [](const Node* node) { return node->is(Op::Poll); });
}

}  // namespace kiln::c1
