// The layout joins blocks into chains along the busiest edges first, so that those fall through (Pettis and Hansen,
// "Profile Guided Code Positioning", 1990). An edge that would need a jump of its own goes before a branch's edge of
// the same weight. That alone rotates a loop: the jump back falls through into the test, which then branches to the
// top.
#include "c1/lir/block_order.h"

#include <algorithm>
#include <numeric>

#include "c1/hir/graph.h"

namespace kiln::c1 {
namespace {

// A block is rare if it runs in fewer than this share of the iterations of its loop, or of the calls of the method.
constexpr float kRareShare = 0.03F;

bool is_rare(const Block& block) {
  if (block.end->is(Op::Trap) || block.end->is(Op::Throw) || block.end->is(Op::Unreachable)) return true;
  return block.frequency < kRareShare * (block.loop == nullptr ? 1 : block.loop->header->frequency);
}

bool only_jumps(const lir::Code& code, const lir::Block& block) {
  const lir::Instruction& first = code.instructions[block.first];
  if (block.count != 1 || first.generator != nullptr || !first.before.empty()) return false;
  if (block.successors.size() != 1 || !block.successors[0]->moves.empty()) return false;
  return block.predecessors.size() > 1 || block.predecessors[0]->moves.empty();
}

std::vector<const lir::Block*> find_stand_ins(const lir::Code& code) {
  std::vector<const lir::Block*> stand_in(code.blocks.begin(), code.blocks.end());
  const auto follow = [&](const lir::Block* block) {
    while (stand_in[block->index] != block) block = stand_in[block->index] = stand_in[stand_in[block->index]->index];
    return block;
  };
  for (const lir::Block* block : code.blocks) {
    // An empty endless loop keeps one block, as it comes to stand in for itself.
    if (block->index != 0 && only_jumps(code, *block)) stand_in[block->index] = follow(block->successors[0]->to);
  }
  for (const lir::Block* block : code.blocks) stand_in[block->index] = follow(block);
  return stand_in;
}

struct Link {
  uint32_t from, to;
  float weight;
};

std::vector<Link> find_links(const lir::Code& code, const Layout& layout) {
  constexpr float kJumpBonus = 1.25F;
  std::vector<Link> links;
  for (const lir::Block* block : code.blocks) {
    if (layout.stand_in[block->index] != block) continue;
    for (const lir::Edge* edge : block->successors) {
      const lir::Block* target = layout.stand_in[edge->to->index];
      if (target->is_cold != block->is_cold) continue;
      const float weight = block->successors.size() == 1 ? block->frequency * kJumpBonus : edge->to->frequency;
      links.push_back({block->index, target->index, weight});
    }
  }
  std::ranges::stable_sort(links, std::greater{}, &Link::weight);
  return links;
}

}  // namespace

std::vector<lir::Block*> create_blocks(const Graph& graph, lir::Code& code) {
  std::vector<lir::Block*> blocks;
  for (const Block* source : graph.blocks) {
    lir::Block* block = blocks.emplace_back(code.arena.make<lir::Block>(code.arena));
    block->origin = source->id;
    if (source->index != 0) block->dominator = blocks[source->dominator->index];
    block->frequency = source->frequency;
    block->is_loop_header = source->is_loop_header();
    // What only cold blocks lead to is cold too, so each block still follows its dominators.
    const auto is_hot = [&](const Block* from) { return from->index < source->index && !blocks[from->index]->is_cold; };
    block->is_cold = source->index != 0 && (is_rare(*source) || std::ranges::none_of(source->predecessors, is_hot));
  }
  for (const Block* source : graph.blocks) {
    for (const Block* successor : source->successors) code.connect(*blocks[source->index], *blocks[successor->index]);
  }
  code.blocks = blocks;
  std::ranges::stable_partition(code.blocks, [](const lir::Block* block) { return !block->is_cold; });
  for (uint32_t index = 0; lir::Block * block : code.blocks) block->index = index++;
  return blocks;
}

Layout lay_out(const lir::Code& code) {
  constexpr uint32_t kNone = ~uint32_t{0};
  Layout layout{.stand_in = find_stand_ins(code)};
  const size_t count = code.blocks.size();
  std::vector<uint32_t> next(count, kNone), previous(count, kNone);
  std::vector<uint32_t> other_end(count);  // of the chain, for a block that is its first or last
  std::iota(other_end.begin(), other_end.end(), 0);
  for (const auto [from, to, weight] : find_links(code, layout)) {
    if (next[from] != kNone || previous[to] != kNone || other_end[from] == to) continue;
    next[from] = to;
    previous[to] = from;
    const uint32_t head = other_end[from], tail = other_end[to];
    other_end[head] = tail;
    other_end[tail] = head;
  }
  std::vector<bool> is_placed(count);
  for (const lir::Block* block : code.blocks) {
    if (layout.stand_in[block->index] != block || is_placed[block->index]) continue;
    uint32_t index = block->index;
    while (previous[index] != kNone) index = previous[index];
    for (; index != kNone; index = next[index]) {
      layout.order.push_back(code.blocks[index]);
      is_placed[index] = true;
    }
  }
  return layout;
}

}  // namespace kiln::c1
