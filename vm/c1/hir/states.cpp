#include "c1/hir/states.h"

#include <algorithm>

#include "c1/hir/uses.h"

namespace kiln::c1 {

State* state_to_repeat_from(const Node* user) {
  constexpr int kFarthest = 200;  // nodes and blocks
  std::vector<const Node*> written;
  const Block* block = user->block;
  auto position = std::ranges::find(block->nodes, user);
  for (int steps = 0; steps < kFarthest; ++steps) {
    if (position == block->nodes.begin()) {
      if (block->predecessors.size() != 1) return nullptr;
      block = block->predecessors.front();
      position = block->nodes.end();
      continue;
    }
    const Node* node = *--position;
    if (node->is(Op::Store) && is_allocation(node->input(0))) {
      written.push_back(node->input(0));
    } else if (node->has(kWrites) || node->is(Op::Caught)) {
      return nullptr;
    }
    // The guard on a routine's result resumes before the routine, which is right only if that has refused to run.
    if (node->is(Op::Guard) && node->input(0)->has(kWrites) && node->trap == TrapReason::Intrinsic) return nullptr;
    std::erase(written, node);
    State* state = node->state;
    if (written.empty() && state != nullptr && state->resume == Resume::AtInstruction && !state->is_of_failure)
      return state;
  }
  return nullptr;
}

}  // namespace kiln::c1
