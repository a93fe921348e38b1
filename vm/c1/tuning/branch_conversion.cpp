// If-conversion: a branch that only chooses between cheap values becomes Selects, and so conditional moves.
//
// A wrong prediction costs some 15 cycles. A conditional move never does, but it computes both values and makes their
// users wait for the comparison. So a branch stays if the profile shows that it nearly always goes one way.
#include <algorithm>
#include <ranges>

#include "c1/hir/uses.h"
#include "c1/lir/back_end.h"
#include "c1/passes/passes.h"
#include "c1/tuning/tuning.h"

namespace kiln::c1 {
namespace {

constexpr float kLeastProbability = 0.06F;
constexpr size_t kMostInstructions = 7;
constexpr int kMostNestedRounds = 3;

bool is_cheap(const Node* node) {
  static constexpr std::array kCheap{Op::Add,    Op::Sub,    Op::Neg,     Op::And,    Op::Or,  Op::Xor,
                                     Op::Shl,    Op::Shr,    Op::Ushr,    Op::Min,    Op::Max, Op::Abs,
                                     Op::Select, Op::ToByte, Op::ToShort, Op::Convert};
  return std::ranges::count(kCheap, node->op) != 0 && !(node->is(Op::Convert) && is_floating(node->input(0)->type));
}

bool is_simple_arm(const Block* arm) {
  return arm->end->is(Op::Jump) && arm->probability >= kLeastProbability && std::ranges::all_of(arm->nodes, is_cheap);
}

// a < b ? a : b, and its kin
std::optional<Op> as_extreme(Test test, const Node* if_true, const Node* if_false) {
  if (test.condition < Condition::Less || test.condition > Condition::LessOrEqual || !is_integral(if_true->type))
    return {};
  if (test.left == if_false) test = test.mirrored();
  if (test.left != if_true || test.right != if_false) return {};
  return test.condition == Condition::Less || test.condition == Condition::LessOrEqual ? Op::Min : Op::Max;
}

class Diamond {
 public:
  Diamond(Graph& graph, Block* top) : graph_(graph), top_(top), arms_{top->successors[0], top->successors[1]} {}

  bool try_to_convert() {
    if (top_->end->condition >= Condition::Subtype || !std::ranges::all_of(arms_, is_simple_arm)) return false;
    Block* bottom = arms_[0]->successors[0];
    if (bottom != arms_[1]->successors[0]) return false;
    const size_t kept = bottom->predecessor_index(arms_[0]), dropped = bottom->predecessor_index(arms_[1]);
    size_t cost = arms_[0]->nodes.size() + arms_[1]->nodes.size();
    for (const Node* phi : bottom->phis) {
      if (phi->input(kept) == phi->input(dropped)) continue;
      if (!chooses_without_branch(top_->end->input(0)->type, phi->type)) return false;
      cost += 2;
    }
    if (cost > kMostInstructions) return false;

    for (const Block* arm : arms_) std::ranges::for_each(arm->nodes, [&](Node* node) { top_->append(node); });
    for (Node* phi : bottom->phis) phi->inputs[kept] = choose(phi, phi->input(kept), phi->input(dropped));
    bottom->predecessors[kept] = top_;
    bottom->remove_predecessor(dropped);
    graph_.end_block(top_, arms_[0]->end);
    top_->successors = {bottom};
    return true;
  }

 private:
  Node* choose(const Node* phi, Node* if_true, Node* if_false) {
    if (if_true == if_false) return if_true;
    const Test test = Test::of(top_->end);
    const std::optional<Op> extreme = as_extreme(test, if_true, if_false);
    Node* choice = extreme ? graph_.new_node(*extreme, phi->type, {if_true, if_false})
                           : graph_.new_node(Op::Select, phi->type, {test.left, test.right, if_true, if_false});
    if (!extreme) choice->condition = test.condition;
    choice->method = top_->end->method;
    choice->bci = top_->end->bci;
    top_->append(choice);
    return choice;
  }

  Graph& graph_;
  Block* top_;
  std::array<Block*, 2> arms_;
};

}  // namespace

void convert_branches(Graph& graph) {
  for (int round = 0; round < kMostNestedRounds; ++round) {
    bool has_changed = false;
    for (Block* block : graph.blocks | std::views::reverse) {
      if (block->end->is(Op::Branch)) has_changed |= Diamond(graph, block).try_to_convert();
    }
    if (!has_changed) return;
    graph.analyze_control_flow();
    remove_needless_phis(graph);
    merge_blocks(graph);  // what is left may be an arm of a diamond further out
  }
}

}  // namespace kiln::c1
