// Removes each phi whose inputs are one value and perhaps the phi itself (Aycock and Horspool 2000).
#include "c1/hir/uses.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

void remove_needless_phis(Graph& graph) {
  bool has_removed = false;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Block* block : graph.blocks) {
      for (Node* phi : block->phis) {
        if (phi->replacement != nullptr) continue;
        phi->replacement = sole_input(phi);
        changed |= phi->replacement != nullptr;
      }
    }
    has_removed |= changed;
  }
  if (has_removed) graph.apply_replacements();
}

}  // namespace kiln::c1
