// Moves what gives the same result in every turn of a loop in front of it, inner loops first.
//
// A guard moves too, which is a guess: the loop might never have reached it. A checked operation may move only once
// what protects it has. Tests on a reference say which class it has, so a reference whose test stays behind is pinned,
// and nothing that uses it moves. An index or divisor is simply tested again in front of the loop.
//
// A field or element that each turn loads and then stores is loaded in front too. A phi carries its value from turn to
// turn.
#include <algorithm>
#include <ranges>
#include <unordered_set>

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
        if (is_hot && (try_to_hoist(node) || try_to_carry(node))) return true;
        if (node->is(Op::Store)) passed_stores_.insert(node);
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
    if (node->is(Op::Load) && !try_to_guard_index(node)) return false;
    if ((node->is(Op::Div) || node->is(Op::Rem)) && is_integral(node->type)) {
      if (!try_to_guard({Condition::NotEqual, node->input(1), simplifier_.zero(node->type)}, TrapReason::ZeroDivisor))
        return false;
    }
    loop_.preheader()->append(node);
    return true;
  }

  bool try_to_carry(Node* load) {
    if (!load->is(Op::Load) || byte_size(load->place.stored) < 4 || !is_free(load->input(0)) ||
        !is_free(load->input(1)))
      return false;
    const Node* store = writes_.sole_store(load);
    if (store == nullptr || passed_stores_.contains(store) || store->block->loop != &loop_ ||
        !store->block->dominates(last_common_block(loop_)) || !try_to_guard_index(load)) {
      return false;
    }
    Graph& graph = simplifier_.graph;
    std::vector<Node*> values(loop_.header->predecessors.size(), store->input(2));
    values.front() = graph.clone(*load);
    loop_.preheader()->append(values.front());
    load->replacement = graph.new_phi(loop_.header, load->type, values);
    load->replacement->stamp = load->stamp;
    return true;
  }

  bool try_to_guard_index(const Node* load) {
    return load->place.region != Region::Element ||
           try_to_guard({Condition::Below, load->input(1), simplifier_.length_of(load->input(0))},
                        TrapReason::RangeCheck);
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
  std::unordered_set<const Node*> passed_stores_;
};

}  // namespace

void hoist_invariants(Graph& graph) {
  for (const Loop* loop : graph.loops | std::views::reverse) {
    Simplifier simplifier(graph);
    Hoisting(simplifier, *loop).run();
  }
  if (!graph.loops.empty()) graph.apply_replacements();
}

}  // namespace kiln::c1
