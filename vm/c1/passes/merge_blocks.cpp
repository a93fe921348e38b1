// Joins each block with its successor where neither has another neighbour.
#include "c1/hir/graph.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

void merge_blocks(Graph& graph) {
  bool has_merged = false;
  for (Block* block : graph.blocks) {
    while (block->successors.size() == 1) {
      Block* next = block->successors.front();
      if (next->predecessors.size() != 1 || !next->phis.empty()) break;
      for (Node* node : next->nodes) block->append(node);
      block->end = next->end;
      block->end->block = block;
      block->successors = next->successors;
      next->successors.clear();
      for (Block* successor : block->successors) successor->predecessors[successor->predecessor_index(next)] = block;
      has_merged = true;
    }
  }
  if (has_merged) graph.analyze_control_flow();
}

}  // namespace kiln::c1
