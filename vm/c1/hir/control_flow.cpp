// Finds the shape of the graph from its edges:
//   1. the reachable blocks, in reverse postorder;
//   2. dominators (Cooper, Harvey and Kennedy 2001);
//   3. natural loops, and an order in which each is one run of blocks;
//   4. frequencies, from the probabilities of edges (Wu and Larus 1994).
// A pass that cuts an edge need only take it from the list of successors.
#include <algorithm>
#include <ranges>

#include "c1/hir/graph.h"
#include "c1/hir/uses.h"

namespace kiln::c1 {

namespace {

constexpr uint32_t kUnreached = UINT32_MAX;
constexpr double kMostIterations = 1e5;
constexpr double kHighestFrequency = 1e25;

void number_blocks(Graph& graph) {
  uint32_t index = 0;
  for (Block* block : graph.blocks) block->index = index++;
}

void order_blocks(Graph& graph) {
  struct Visit {
    Block* block;
    size_t remaining;
  };
  std::vector<bool> is_reached(graph.block_count());
  std::vector<Visit> stack{{graph.entry(), graph.entry()->successors.size()}};
  graph.blocks.clear();
  while (!stack.empty()) {
    auto& [block, remaining] = stack.back();
    if (remaining == 0) {
      graph.blocks.push_back(block);
      stack.pop_back();
      continue;
    }
    // The successor that is visited last comes next in the order, so that should be the likely one.
    const List<Block*>& successors = block->successors;
    const bool prefers_second = successors.size() == 2 && successors[1]->probability >= successors[0]->probability;
    --remaining;
    Block* next = successors[prefers_second ? 1 - remaining : remaining];
    if (is_reached[next->id]) continue;
    is_reached[next->id] = true;
    stack.push_back({next, next->successors.size()});
  }
  std::ranges::reverse(graph.blocks);
  number_blocks(graph);

  is_reached[graph.entry()->id] = true;
  for (Block* block : graph.blocks) {
    block->loop = nullptr;
    for (size_t index = block->predecessors.size(); index-- > 0;) {
      const Block* from = block->predecessors[index];
      if (!is_reached[from->id] || from->successors.empty()) block->remove_predecessor(index);
    }
  }
}

// One round is enough unless a cycle has several entries, and the second only confirms it.
void find_dominators(Graph& graph) {
  std::vector<uint32_t> dominators(graph.blocks.size(), kUnreached);
  dominators[0] = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Block* block : graph.blocks | std::views::drop(1)) {
      uint32_t common = kUnreached;
      for (const Block* predecessor : block->predecessors) {
        uint32_t other = predecessor->index;
        if (dominators[other] == kUnreached) continue;
        if (common == kUnreached) common = other;
        while (common != other) common > other ? common = dominators[common] : other = dominators[other];
      }
      changed |= std::exchange(dominators[block->index], common) != common;
    }
  }
  for (Block* block : graph.blocks | std::views::drop(1)) block->set_dominator(graph.blocks[dominators[block->index]]);
}

bool is_entered_backwards(const Block* block) {
  return std::ranges::any_of(block->predecessors, [&](const Block* from) { return from->index >= block->index; });
}

bool is_proper_header(const Block* block) {
  return !block->dominates(block->predecessors.front()) &&
         std::ranges::all_of(block->predecessors | std::views::drop(1),
                             [&](const Block* from) { return block->dominates(from); });
}

// Walks back from the loop's last blocks. Inner loops are known already, and are crossed in one step.
void find_members(Loop* loop) {
  loop->header->loop = loop;
  std::vector<Block*> work(loop->header->predecessors.begin() + 1, loop->header->predecessors.end());
  while (!work.empty()) {
    Block* block = work.back();
    work.pop_back();
    if (block->loop == nullptr) {
      block->loop = loop;
      work.insert(work.end(), block->predecessors.begin(), block->predecessors.end());
      continue;
    }
    Loop* inner = block->loop;
    while (inner->parent != nullptr) inner = inner->parent;
    if (inner == loop) continue;
    inner->parent = loop;
    loop->is_innermost = false;
    work.push_back(inner->preheader());
  }
}

void find_loops(Graph& graph) {
  graph.loops.clear();
  graph.is_irreducible = false;
  for (Block* block : graph.blocks) {
    if (!is_entered_backwards(block)) continue;
    graph.is_irreducible |= !is_proper_header(block);
    graph.loops.push_back(graph.arena.make<Loop>(Loop{.header = block}));
  }
  if (graph.is_irreducible) graph.loops.clear();
  std::ranges::for_each(graph.loops | std::views::reverse, find_members);
}

// Gives each loop a range of places of its size, and fills the ranges in the old order.
void gather_loops(Graph& graph) {
  std::vector<uint32_t> sizes(graph.block_count());
  for (const Block* block : graph.blocks) {
    if (block->loop != nullptr) ++sizes[block->loop->header->id];
  }
  for (const Loop* loop : graph.loops | std::views::reverse) {
    if (loop->parent != nullptr) sizes[loop->parent->header->id] += sizes[loop->header->id];
  }
  uint32_t next_outside = 0;
  const auto next_place = [&](Loop* loop) -> uint32_t& { return loop == nullptr ? next_outside : loop->end; };
  for (Block* block : graph.blocks) {
    if (block->is_loop_header()) {
      Loop* loop = block->loop;
      loop->depth = loop->parent == nullptr ? 1 : loop->parent->depth + 1;
      loop->end = next_place(loop->parent);
      next_place(loop->parent) += sizes[block->id];
    }
    block->index = next_place(block->loop)++;
  }
  std::ranges::sort(graph.blocks, {}, &Block::index);
  std::ranges::sort(graph.loops, {}, [](const Loop* loop) { return loop->header->index; });
}

class FrequencyEstimate {
 public:
  explicit FrequencyEstimate(Graph& graph) : frequencies_(graph.blocks.size()), iterations_(graph.blocks.size(), 1) {
    for (const Loop* loop : graph.loops | std::views::reverse) {
      spread(blocks_of(graph, *loop));
      double repeats = 0;
      for (const Block* from : loop->header->predecessors | std::views::drop(1)) repeats += frequencies_[from->index];
      iterations_[loop->header->index] = 1 / std::max(1 - repeats, 1 / kMostIterations);
    }
    spread(graph.blocks);
    for (Block* block : graph.blocks) block->frequency = static_cast<float>(frequencies_[block->index]);
  }

 private:
  void spread(std::span<Block* const> blocks) {
    frequencies_[blocks.front()->index] = 1;
    for (const Block* block : blocks.subspan(1)) {
      double sum = 0;
      for (const Block* from : block->predecessors) {
        if (from->index < block->index) sum += frequencies_[from->index] * share(from, block);
      }
      frequencies_[block->index] = std::min(sum * iterations_[block->index], kHighestFrequency);
    }
  }

  static double share(const Block* from, const Block* to) { return from->successors.size() > 1 ? to->probability : 1; }

  std::vector<double> frequencies_;
  std::vector<double> iterations_;  // of the loop that a block heads
};

}  // namespace

void Graph::analyze_control_flow() {
  order_blocks(*this);
  find_dominators(*this);
  find_loops(*this);
  if (!loops.empty()) gather_loops(*this);
  const FrequencyEstimate estimate(*this);
}

}  // namespace kiln::c1
