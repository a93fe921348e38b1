// The loops that are unrolled and vectorised: innermost, counted in constant steps, and left only by the test in their
// header or by a trap.
//
// Both passes put faster code for some number of turns in front of the loop, and let the loop itself do the rest. So
// the code after the loop does not change.
#pragma once

#include "c1/passes/loops.h"

namespace kiln::c1 {

struct SimpleLoop : CountedLoop {
  static std::optional<SimpleLoop> of(const Graph& graph, const Loop& loop) {
    if (!loop.is_innermost || loop.header->predecessors.size() != 2) return std::nullopt;
    const std::optional<CountedLoop> counted = CountedLoop::of(loop);
    if (!counted || !counted->step->is_constant() || counted->body->predecessors[0] != loop.header) return std::nullopt;
    SimpleLoop simple{*counted, &loop, blocks_of(graph, loop)};
    for (const Block* block : simple.blocks) {
      const auto stays = [&](const Block* next) { return block == loop.header || loop.contains(next); };
      const auto calls = [](const Node* node) { return node->has(kSafepoint) && !node->is(Op::Poll); };
      if (!std::ranges::all_of(block->successors, stays) || std::ranges::any_of(block->nodes, calls)) return std::nullopt;
      simple.size += static_cast<int64_t>(block->nodes.size() + block->successors.size() - 1);
    }
    return simple;
  }

  Block* header() const { return loop->header; }
  Block* exit() const { return header()->successors[header()->successors[0] == body ? 1 : 0]; }
  float expected_turns() const { return body->probability / exit()->probability; }

  void expect_turns(float turns) const {
    exit()->probability = 1 / (turns + 1);
    body->probability = 1 - exit()->probability;
  }

  const Loop* loop;
  std::span<Block* const> blocks;
  int64_t size = 0;  // in instructions
};

}  // namespace kiln::c1
