// The loops that are unrolled and vectorised: innermost, and counted in constant steps by the test in their header.
// Any other way out, traps apart, comes before the turn has written anything, so that the turn can be started again.
//
// Both passes put faster code for some number of turns in front of the loop, and let the loop itself do the rest. So
// the code after the loop does not change.
#pragma once

#include <algorithm>

#include "c1/passes/loops.h"

namespace kiln::c1 {

struct SimpleLoop : CountedLoop {
  static std::optional<SimpleLoop> of(const Graph& graph, const Loop& loop) {
    if (!loop.is_innermost || loop.header->predecessors.size() != 2) return std::nullopt;
    const std::optional<CountedLoop> counted = CountedLoop::of(loop);
    if (!counted || !counted->step->is_constant() || counted->body->predecessors[0] != loop.header) return std::nullopt;
    SimpleLoop simple{*counted, &loop, blocks_of(graph, loop), loop.preheader()->frequency};
    for (const Block* block : simple.blocks) {
      for (const Node* node : block->nodes) {
        if (node->has(kSafepoint) && !node->is(Op::Poll)) return std::nullopt;
        simple.writes |= node->has(kWrites);
      }
      if (block != loop.header &&
          !std::ranges::all_of(block->successors, [&](Block* next) { return loop.contains(next); })) {
        if (simple.writes) return std::nullopt;
        simple.leaves_early = true;
      }
      simple.size += static_cast<int64_t>(block->nodes.size() + block->successors.size() - 1);
    }
    return simple;
  }

  Block* header() const { return loop->header; }
  Block* exit() const { return header()->successors[header()->successors[0] == body ? 1 : 0]; }
  float expected_turns() const { return body->frequency / entries; }

  void expect_turns(float turns) const {
    exit()->probability = 1 / (turns + 1);
    body->probability = 1 - exit()->probability;
  }

  const Loop* loop;
  std::span<Block* const> blocks;
  float entries;  // the frequency
  bool writes = false;
  bool leaves_early = false;
  int64_t size = 0;  // in instructions
};

}  // namespace kiln::c1
