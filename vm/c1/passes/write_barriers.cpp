// Drops the write barrier of a store into an object that is newer than the last safepoint: no collector has seen it.
#include "c1/hir/uses.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

void remove_needless_barriers(Graph& graph) {
  std::vector<const Node*> newest(graph.blocks.size());  // at the end of each block
  for (const Block* block : graph.blocks) {
    const Node* fresh = block == graph.entry() ? nullptr : newest[block->predecessors.front()->index];
    for (const Block* from : block->predecessors) {
      if (newest[from->index] != fresh) fresh = nullptr;
    }
    for (Node* node : block->nodes) {
      if (node->has(kSafepoint)) fresh = is_allocation(node) ? node : nullptr;
      if (node->is(Op::Store) && node->input(0) == fresh) node->place.needs_barrier = false;
    }
    newest[block->index] = fresh;
  }
}

}  // namespace kiln::c1
