// Moves what gives the same result in every turn of a loop in front of it, inner loops first.
//
// A guard moves too, which is a guess: the loop might never have reached it. A checked operation may move only once
// what protects it has. Tests on a reference say which class it has, so a reference whose test stays behind is pinned,
// and nothing that uses it moves. An index or divisor is simply tested again in front of the loop.
#include <algorithm>
#include <ranges>

#include "c1/passes/loops.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

namespace {

class Hoisting {
 public:
  Hoisting(Simplifier& simplifier, const Loop& loop)
      : simplifier_(simplifier), loop_(loop), preheader_(simplifier, loop), writes_(simplifier.graph, loop) {}

  void run() {
    for (Block* block : blocks_of(simplifier_.graph, loop_)) {
      const bool is_hot = block->frequency >= loop_.preheader()->frequency / 2;
      std::erase_if(block->nodes, [&](Node* node) {
        if (is_hot && try_to_hoist(node)) return true;
        pin_tested(node);
        return false;
      });
      pin_tested(block->end);
    }
  }

 private:
  bool is_free(const Node* value) const {
    return is_invariant(loop_, value) && std::ranges::count(pinned_, value) == 0;
  }

  void pin(const Node* value) {
    if (!value->is_constant() && is_free(value)) pinned_.push_back(value);
    if (value->is(Op::ClassOf)) pin(value->input(0));
  }

  void pin_tested(const Node* node) {
    if ((node->is(Op::Guard) || node->is(Op::Branch)) && tests_type(node)) pin(node->input(0));
  }

  bool try_to_hoist(Node* node) {
    const bool is_movable = node->is(Op::Load) ? !writes_.may_change(node) : node->is(Op::Guard) || is_repeatable(node);
    if (!is_movable || !std::ranges::all_of(node->inputs, [&](const Node* input) { return is_free(input); }))
      return false;
    if (node->is(Op::Guard)) return try_to_guard(Test::of(node), node->trap);
    if (node->is(Op::Load) && node->place.region == Region::Element) {
      const Test is_in_range{Condition::Below, node->input(1), simplifier_.length_of(node->input(0))};
      if (!try_to_guard(is_in_range, TrapReason::RangeCheck)) return false;
    }
    if ((node->is(Op::Div) || node->is(Op::Rem)) && is_integral(node->type)) {
      if (!try_to_guard({Condition::NotEqual, node->input(1), simplifier_.zero(node->type)}, TrapReason::ZeroDivisor))
        return false;
    }
    loop_.preheader()->append(node);
    return true;
  }

  bool try_to_guard(Test test, TrapReason reason) {
    if (!preheader_.may_guess(reason)) return false;
    preheader_.guard(test, reason);
    return true;
  }

  Simplifier& simplifier_;
  const Loop& loop_;
  Preheader preheader_;
  const LoopWrites writes_;
  std::vector<const Node*> pinned_;
};

}  // namespace

void hoist_invariants(Graph& graph) {
  for (const Loop* loop : graph.loops | std::views::reverse) {
    Simplifier simplifier(graph);
    Hoisting(simplifier, *loop).run();
  }
}

}  // namespace kiln::c1
