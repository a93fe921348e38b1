// Removes the polls that the time to a safepoint hardly depends on.
#include <algorithm>

#include "c1/passes/loops.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

namespace {

// Below the stack's limit there is room for one more frame that calls nothing, if it is a small one.
constexpr uint32_t kLargestUncheckedLeaf = 2000;  // nodes
constexpr int64_t kMostUnpolledTurns = 1 << 16;

bool calls_java(const Block* block) {
  return std::ranges::any_of(block->nodes, [](const Node* node) { return node->is(Op::Call); });
}

// A leaf call may copy a whole array, and a loop with ordered accesses may wait for a thread that needs a safepoint to
// wake (runtime/threads/solitude.h).
bool may_take_long(const Block* block) {
  return calls_java(block) || std::ranges::any_of(block->nodes, [](const Node* node) {
           return node->is(Op::CallLeaf) || node->is(Op::Fence) || (node->has_place() && node->place.is_ordered);
         });
}

void remove_poll(Block* block) {
  std::erase_if(block->nodes, [](const Node* node) { return node->is(Op::Poll); });
}

// Such a loop ends within one pass over an array, so it holds up a collection no longer than an arraycopy may.
bool walks_array(const Loop& loop, const CountedLoop& counted) {
  const auto is_at_counter = [&](const Node* node) {
    if (!node->has_place() || node->place.region != Region::Element) return false;
    const Node* index = node->input(1);
    const bool is_shifted =
        index->is(Op::Add) && (index->input(0) == counted.counter
                                   ? is_invariant(loop, index->input(1))
                                   : index->input(1) == counted.counter && is_invariant(loop, index->input(0)));
    return index == counted.counter || is_shifted;
  };
  for (const Block* block = last_common_block(loop); loop.contains(block); block = block->dominator) {
    if (std::ranges::any_of(block->nodes, is_at_counter)) return true;
  }
  return false;
}

bool is_short(Graph& graph, const Loop& loop) {
  const std::optional<CountedLoop> counted = CountedLoop::of(loop);
  if (!counted || !counted->step->is_constant()) return false;
  const Facts facts(graph.arena);
  const Range start = facts.range_of(loop.header, counted->start);
  const Range limit = facts.range_of(loop.header, counted->limit);
  const int64_t distance = counted->rises() ? limit.high - start.low : start.high - limit.low;
  return (counted->is_monotonic(limit) && distance <= kMostUnpolledTurns) || walks_array(loop, *counted);
}

}  // namespace

void remove_needless_polls(Graph& graph) {
  if (graph.node_count() <= kLargestUncheckedLeaf && std::ranges::none_of(graph.blocks, calls_java))
    remove_poll(graph.entry());
  for (const Loop* loop : graph.loops) {
    if (loop->is_innermost && std::ranges::none_of(blocks_of(graph, *loop), may_take_long) && is_short(graph, *loop)) {
      remove_poll(loop->header);
    }
  }
}

}  // namespace kiln::c1
