// Removes stores that nothing can see: one that its block overwrites before anything may read it, and one of a zero
// into a new object, which is zero already.
//
// The interpreter may read any memory, so a guard or safepoint between two stores keeps the first.
#include <algorithm>
#include <ranges>

#include "c1/passes/passes.h"
#include "c1/simplify/known_memory.h"

namespace kiln::c1 {

namespace {

constexpr size_t kMostStores = 32;  // that are remembered, so that each step takes bounded time

bool is_plain_store(const Node* node) { return node->is(Op::Store) && is_tracked(node); }

void remove_overwritten(Block& block) {
  std::vector<const Node*> later;
  for (Node*& node : block.nodes | std::views::reverse) {
    if (is_plain_store(node)) {
      if (std::ranges::any_of(later, [&](const Node* store) { return is_same_address(store, node); })) {
        node = nullptr;
      } else if (later.size() < kMostStores) {
        later.push_back(node);
      }
    } else if (node->is(Op::Load) && is_tracked(node)) {
      std::erase_if(later, [&](const Node* store) { return may_overlap(store, node); });
    } else if (node->has_place() && node->place.region == Region::Raw && !node->place.is_ordered) {
      std::erase_if(later, [&](const Node* store) { return is_overlaid(store->place, node->place); });
    } else if (node->has(kReads) || node->has(kWrites) || node->state != nullptr) {
      later.clear();
    }
  }
  std::erase(block.nodes, nullptr);
}

// Until the newest object is handed on, only the stores that name it can reach it.
void remove_needless_zeros(Block& block) {
  const Node* fresh = nullptr;
  std::vector<const Node*> earlier;
  std::erase_if(block.nodes, [&](const Node* node) {
    if (is_allocation(node)) {
      fresh = node;
      earlier.clear();
    } else if (is_plain_store(node) && node->input(0) == fresh && node->input(2) != fresh &&
               earlier.size() < kMostStores) {
      const auto meets = [&](const Node* store) { return may_overlap(store, node); };
      if (node->input(2)->is_constant(0) && std::ranges::none_of(earlier, meets)) return true;
      earlier.push_back(node);
    } else if (std::ranges::count(node->inputs, fresh) != 0) {
      fresh = nullptr;
    }
    return false;
  });
}

}  // namespace

void remove_dead_stores(Graph& graph) {
  for (Block* block : graph.blocks) {
    remove_overwritten(*block);
    remove_needless_zeros(*block);
  }
}

}  // namespace kiln::c1
