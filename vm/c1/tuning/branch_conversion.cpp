// If-conversion: where a branch chooses between two short arms, both run, and Selects (conditional moves) choose.
//
// A wrong prediction costs some 15 cycles. A conditional move never does, but it computes both values and makes their
// users wait for the comparison. So the more evenly the profile shows a branch to go, the more its arms may cost.
//
// Arms may load, which takes a guess: that their checks also hold when the branch goes the other way. They may store
// if both store alike, as in the step of a merge. The store then takes its address and value from Selects.
#include <algorithm>
#include <ranges>

#include "c1/hir/states.h"
#include "c1/lir/back_end.h"
#include "c1/passes/passes.h"
#include "c1/simplify/simplifier.h"
#include "c1/tuning/tuning.h"

namespace kiln::c1 {
namespace {

// What both arms and the Selects may cost together, if the rarer arm has this probability.
struct Budget {
  float probability;
  int instructions;
};
constexpr Budget kEvenBranch{0.2F, 20}, kUnevenBranch{0.06F, 7};
constexpr float kLeastProbabilityOfTally = 0.01F;
constexpr int kTooCostly = 1000;
constexpr int kCostOfSelect = 2;
constexpr int kMostNestedRounds = 3;

int cost_of(const Node* node) {
  // clang-format off
  switch (node->op) {
    case Op::Add: case Op::Sub: case Op::Neg: case Op::And: case Op::Or: case Op::Xor: case Op::Shl: case Op::Shr:
    case Op::Ushr: case Op::Min: case Op::Max: case Op::Abs: case Op::Select: case Op::ToByte: case Op::ToShort:
    case Op::Guard: case Op::ArrayLength: case Op::ClassOf: return 1;
    case Op::Mul: return 3;
    case Op::Div: return is_floating(node->type) ? 12 : kTooCostly;
    case Op::Convert: return is_floating(node->input(0)->type) ? kTooCostly : 1;
    case Op::Load: return is_tracked(node) ? 2 : kTooCostly;
    case Op::Store: return is_tracked(node) ? 0 : kTooCostly;
    default: return kTooCostly;
  }
  // clang-format on
}

// count++ and the like: a cycle's work, which seldom holds up anything else.
bool is_tally(const Block* arm) {
  return arm->nodes.size() == 1 && arm->nodes.front()->is(Op::Add) && arm->nodes.front()->input(1)->is_constant();
}

int budget_for(const Block* rarer_arm) {
  if (rarer_arm->probability >= kEvenBranch.probability) return kEvenBranch.instructions;
  const float least = is_tally(rarer_arm) ? kLeastProbabilityOfTally : kUnevenBranch.probability;
  return rarer_arm->probability >= least ? kUnevenBranch.instructions : 0;
}

bool reads_object(const Node* node) { return node->has(kChecked) && !node->is(Op::Div); }
bool reads_element(const Node* node) { return node->is(Op::Load) && node->place.region == Region::Element; }

bool is_computed_from(const Node* value, const Node* source, int depth = 2) {
  if (value == source) return !source->is_constant();
  return depth > 0 && is_repeatable(value) && std::ranges::any_of(value->inputs, [&](const Node* input) {
           return is_computed_from(input, source, depth - 1);
         });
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
    const auto jumps = [](const Block* arm) { return arm->end->is(Op::Jump); };
    if (top_->end->condition >= Condition::Subtype || !std::ranges::all_of(arms_, jumps) ||
        arms_[0]->successors != arms_[1]->successors) {
      return false;
    }
    Block* bottom = arms_[0]->successors[0];
    const size_t kept = bottom->predecessor_index(arms_[0]), dropped = bottom->predecessor_index(arms_[1]);
    int cost = survey_arm(0) + survey_arm(1) + cost_of_stores();
    for (const Node* phi : bottom->phis) cost += cost_of_choice(phi->input(kept), phi->input(dropped));
    if (cost > budget_for(std::ranges::min(arms_, {}, &Block::probability))) return false;

    for (const Block* arm : arms_) std::ranges::for_each(arm->nodes, [&](Node* node) { move_up(node); });
    for (size_t index = 0; index < stores_[0].size(); ++index) merge_stores(stores_[0][index], stores_[1][index]);
    for (Node* phi : bottom->phis) phi->inputs[kept] = choose(phi->input(kept), phi->input(dropped));
    bottom->predecessors[kept] = top_;
    bottom->remove_predecessor(dropped);
    graph_.end_block(top_, arms_[0]->end);
    top_->successors = {bottom};
    return true;
  }

  bool has_guessed() const { return state_ != nullptr; }

 private:
  // Gives the arm's cost, and gathers its stores.
  int survey_arm(size_t way) {
    int cost = 0;
    for (Node* node : arms_[way]->nodes) {
      cost += cost_of(node);
      if (cost >= kTooCostly || !may_move_up(node) || (node->is(Op::Load) && !stores_[way].empty())) return kTooCostly;
      if (node->is(Op::Store)) stores_[way].push_back(node);
    }
    return cost;
  }

  // The branch itself may be what makes the node safe. That is ruled out for objects, and tested again for indices.
  bool may_move_up(const Node* node) {
    if (reads_object(node) && tests_type(top_->end)) return false;
    if (!node->is(Op::Guard) && !reads_element(node)) return true;
    const Node* checked = node->input(node->is(Op::Guard) ? 0 : 1);
    if (std::ranges::any_of(top_->end->inputs, [&](const Node* tested) { return is_computed_from(checked, tested); }))
      return false;
    if (state_ == nullptr) state_ = state_to_repeat_from(top_->end);
    return state_ != nullptr && !state_->method->history->has_trapped(state_->bci, TrapReason::BranchPredicate);
  }

  int cost_of_choice(const Node* if_true, const Node* if_false) const {
    if (if_true == if_false) return 0;
    return chooses_without_branch(top_->end->input(0)->type, if_true->type) ? kCostOfSelect : kTooCostly;
  }

  int cost_of_stores() const {
    if (!std::ranges::equal(stores_[0], stores_[1], {}, &Node::place, &Node::place)) return kTooCostly;
    int cost = 0;
    for (size_t index = 0; index < stores_[0].size(); ++index) {
      for (size_t input = 0; input < stores_[0][index]->inputs.size(); ++input)
        cost += cost_of_choice(stores_[0][index]->input(input), stores_[1][index]->input(input));
    }
    return cost;
  }

  void move_up(Node* node) {
    if (node->is(Op::Store)) return;
    if (reads_element(node)) {
      Node* length = append(Op::ArrayLength, Type::Int, {node->input(0)});
      Node* check = append(Op::Guard, Type::Void, {node->input(1), length});
      check->condition = Condition::Below;
      resume_before_branch(check);
    }
    if (node->is(Op::Guard)) resume_before_branch(node);
    top_->append(node);
  }

  void resume_before_branch(Node* guard) const {
    guard->state = state_;
    guard->trap = TrapReason::BranchPredicate;
  }

  void merge_stores(Node* first, const Node* second) {
    for (size_t index = 0; Node * &input : first->inputs) input = choose(input, second->input(index++));
    top_->append(first);
  }

  Node* choose(Node* if_true, Node* if_false) {
    if (if_true == if_false) return if_true;
    const Test test = Test::of(top_->end);
    if (const std::optional<Op> extreme = as_extreme(test, if_true, if_false))
      return append(*extreme, if_true->type, {if_true, if_false});
    Node* choice = append(Op::Select, if_true->type, {test.left, test.right, if_true, if_false});
    choice->condition = test.condition;
    return choice;
  }

  Node* append(Op op, Type type, std::initializer_list<Node*> inputs) {
    Node* node = graph_.new_node(op, type, inputs);
    node->method = top_->end->method;
    node->bci = top_->end->bci;
    top_->append(node);
    return node;
  }

  Graph& graph_;
  Block* top_;
  std::array<Block*, 2> arms_;
  std::array<std::vector<Node*>, 2> stores_;
  State* state_ = nullptr;  // before the branch
};

}  // namespace

void convert_branches(Graph& graph) {
  for (int round = 0; round < kMostNestedRounds; ++round) {
    bool has_changed = false, has_guessed = false;
    for (Block* block : graph.blocks | std::views::reverse) {
      if (!block->end->is(Op::Branch)) continue;
      Diamond diamond(graph, block);
      if (!diamond.try_to_convert()) continue;
      has_changed = true;
      has_guessed |= diamond.has_guessed();
    }
    if (!has_changed) return;
    graph.analyze_control_flow();
    has_guessed ? simplify(graph) : remove_needless_phis(graph);  // the arms have often made the same checks
    merge_blocks(graph);                                          // what is left may be an arm of a diamond further out
  }
}

}  // namespace kiln::c1
