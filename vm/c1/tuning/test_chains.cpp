// Rewrites two tests in a row, of the same integer, so that the CPU has only one of them to guess.
//
//   c >= 'a' && c <= 'z'                       becomes   c - 'a' u<= 25
//   if (a < b) A else if (a > b) B else C      becomes   if (a == b) C else if (a < b) A else B
//
// The second form suits a search, where C is rare, and the choice between A and B may then need no branch at all.
#include <algorithm>

#include "c1/passes/loops.h"
#include "c1/passes/passes.h"
#include "c1/tuning/tuning.h"

namespace kiln::c1 {
namespace {

bool is_order(Condition condition) { return condition >= Condition::Less && condition <= Condition::LessOrEqual; }
bool is_strict(Condition condition) { return condition == Condition::Less || condition == Condition::Greater; }
bool bounds_from_below(Condition condition) {
  return condition == Condition::Greater || condition == Condition::GreaterOrEqual;
}

Block* sibling_of(const Block* block) {
  const List<Block*>& both = block->predecessors.front()->successors;
  return both[both[0] == block ? 1 : 0];
}

void branch(Block* from, Test test, Block* if_true, Block* if_false, float probability) {
  test.put_in(from->end);
  from->successors = {if_true, if_false};
  if_true->predecessors = if_false->predecessors = {from};
  if_true->probability = probability;
  if_false->probability = 1 - probability;
}

// Whether both blocks only jump to one place, with the same values.
bool are_interchangeable(const Block* first, const Block* second) {
  const auto only_jumps = [](const Block* block) { return block->nodes.empty() && block->end->is(Op::Jump); };
  if (!only_jumps(first) || !only_jumps(second) || first->successors != second->successors) return false;
  const Block* target = first->successors.front();
  return std::ranges::all_of(target->phis, [&](const Node* phi) {
    return phi->input(target->predecessor_index(first)) == phi->input(target->predecessor_index(second));
  });
}

// `top` leads to `middle`, which holds only the second test, and that leads to `last`.
class Chain {
 public:
  Chain(Graph& graph, Block* middle, Block* last)
      : code_(graph),
        top_(middle->predecessors.front()),
        middle_(middle),
        last_(last),
        first_test_(test_leading_to(middle)),
        second_test_(test_leading_to(last)) {
    code_.block = top_;
    if (second_test_.left != first_test_.left) second_test_ = second_test_.mirrored();
  }

  bool try_to_rewrite() {
    return is_order(first_test_.condition) && first_test_.left == second_test_.left &&
           (try_as_range() || try_as_search());
  }

 private:
  bool try_as_range() {
    const auto [lower, upper] = bounds_from_below(first_test_.condition) ? std::pair(first_test_, second_test_)
                                                                         : std::pair(second_test_, first_test_);
    if (!is_order(second_test_.condition) || !bounds_from_below(lower.condition) ||
        bounds_from_below(upper.condition) || !lower.right->is_constant() || lower.left->type != Type::Int ||
        is_counter(lower.left) || !are_interchangeable(sibling_of(middle_), sibling_of(last_))) {
      return false;
    }
    const int64_t lowest = lower.right->bits + (is_strict(lower.condition) ? 1 : 0);
    if (code_.range_of(upper.right).low < lowest) return false;
    const Test is_inside{is_strict(upper.condition) ? Condition::Below : Condition::BelowOrEqual,
                         code_.binary(Op::Sub, lower.left, lowest), code_.binary(Op::Sub, upper.right, lowest)};
    branch(top_, is_inside, last_, sibling_of(middle_), middle_->probability * last_->probability);
    middle_->successors.clear();
    return true;
  }

  // Unrolling looks for the signed test that ends a loop.
  bool is_counter(const Node* value) const {
    const Node* step = top_->is_loop_header() ? step_of(*top_->loop, value) : nullptr;
    return step != nullptr && step->is_constant();
  }

  bool try_as_search() {
    const Test leaves_first = first_test_.negated();
    const bool excludes_equal =
        second_test_.condition == Condition::NotEqual || second_test_.condition == mirror(leaves_first.condition);
    if (!is_strict(leaves_first.condition) || second_test_.right != first_test_.right || !excludes_equal ||
        is_counter(first_test_.left) || is_counter(first_test_.right)) {
      return false;
    }
    Block *first = sibling_of(middle_), *equal = sibling_of(last_);
    const float first_share = first->probability, equal_share = middle_->probability * equal->probability;
    if (equal_share > std::min(first_share, 1 - first_share - equal_share)) return false;
    branch(top_, {Condition::Equal, first_test_.left, first_test_.right}, equal, middle_, equal_share);
    branch(middle_, leaves_first, first, last_, first_share / (1 - equal_share));
    return true;
  }

  Simplifier code_;
  Block *top_, *middle_, *last_;
  Test first_test_, second_test_;
};

bool is_second_test(const Block* block) {
  const auto compares_integers = [](const Node* end) {
    return end->is(Op::Branch) && is_integral(end->input(0)->type) && end->condition <= Condition::LessOrEqual;
  };
  return block->nodes.empty() && block->successors.size() == 2 && compares_integers(block->end) &&
         follows_branch(block) && compares_integers(block->predecessors.front()->end);
}

}  // namespace

void rewrite_test_chains(Graph& graph) {
  bool has_changed = false;
  for (Block* block : graph.blocks) {
    if (!is_second_test(block)) continue;
    has_changed |= Chain(graph, block, block->successors[0]).try_to_rewrite() ||
                   Chain(graph, block, block->successors[1]).try_to_rewrite();
  }
  if (!has_changed) return;
  graph.analyze_control_flow();
  remove_needless_phis(graph);
  merge_blocks(graph);
}

}  // namespace kiln::c1
