// Replaces the range checks in a counted loop by tests in front of it (loop predication).
//
// An index that changes by the same amount in each turn is in range throughout if its first and last values are.
// Those are computed in 64 bits, so a test fails wherever the 32-bit index would wrap. A failure need not mean an
// exception, as the loop may leave early: the interpreter finds out, and the next compilation keeps the checks.
#include <ranges>

#include "c1/passes/loops.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

namespace {

constexpr int kDeepestIndex = 4;  // operations

class Predication {
 public:
  Predication(Graph& graph, const Loop& loop, const CountedLoop& counted)
      : code_(graph), loop_(loop), counted_(counted), preheader_(code_, loop) {}

  void run() {
    const Block* last = last_common_block(loop_);
    for (Block* block : blocks_of(code_.graph, loop_)) {
      if (!counted_.body->dominates(block) || block->frequency < loop_.preheader()->frequency) continue;
      const bool is_in_every_turn = block->dominates(last);
      std::erase_if(block->nodes,
                    [&](const Node* node) { return node->is(Op::Guard) && try_to_replace(node, is_in_every_turn); });
    }
  }

 private:
  // An Int that is first + slope * turn.
  struct Line {
    Node* first;
    Node* slope;
  };

  bool is_linear(const Node* value, int depth) const {
    if (is_invariant(loop_, value) || step_of(loop_, value) != nullptr) return true;
    if (depth == 0 || value->inputs.size() != 2 || !is_linear(value->input(0), depth - 1)) return false;
    if (value->is(Op::Shl)) return is_invariant(loop_, value->input(1));
    const bool scales =
        value->is(Op::Mul) && (is_invariant(loop_, value->input(0)) || is_invariant(loop_, value->input(1)));
    return (scales || value->is(Op::Add) || value->is(Op::Sub)) && is_linear(value->input(1), depth - 1);
  }

  Line line_of(Node* value) {
    if (is_invariant(loop_, value)) return {value, code_.zero(Type::Int)};
    if (value->is(Op::Phi)) return {value->input(0), step_of(loop_, value)};
    const Line left = line_of(value->input(0));
    const Line right = line_of(value->input(1));
    Node* first = code_.binary(value->op, left.first, right.first);
    if (value->is(Op::Add) || value->is(Op::Sub)) return {first, code_.binary(value->op, left.slope, right.slope)};
    if (is_invariant(loop_, value->input(1))) return {first, code_.binary(value->op, left.slope, right.first)};
    return {first, code_.binary(Op::Mul, right.slope, left.first)};
  }

  Node* widen(Node* value) { return code_.convert(value, Type::Long); }
  Node* constant(int64_t value) { return code_.graph.long_constant(value); }
  bool has_unit_step() const { return counted_.step->is_constant(1) || counted_.step->is_constant(-1); }

  // The number of the last turn, if there is a first. Makes sure that the counter gets there without wrapping round.
  Node* last_turn() {
    if (last_turn_ != nullptr) return last_turn_;
    const bool rises = counted_.rises();
    Node* step = widen(counted_.step);
    Node* farthest = code_.binary(Op::Add, widen(counted_.limit), !counted_.is_strict() ? 0 : rises ? -1 : 1);
    preheader_.guard({rises ? Condition::Greater : Condition::Less, counted_.step, code_.zero(Type::Int)},
                     TrapReason::LoopPredicate);
    preheader_.guard({rises ? Condition::LessOrEqual : Condition::GreaterOrEqual, code_.binary(Op::Add, farthest, step),
                      constant(rises ? INT32_MAX : INT32_MIN)},
                     TrapReason::LoopPredicate);
    return last_turn_ = code_.binary(Op::Div, code_.binary(Op::Sub, farthest, widen(counted_.start)), step);
  }

  bool try_to_replace(const Node* guard, bool is_in_every_turn) {
    Test test = Test::of(guard);
    if (test.left->type != Type::Int) return false;
    if (is_invariant(loop_, test.left)) test = test.mirrored();
    if (test.condition < Condition::Less || test.condition > Condition::Below || is_invariant(loop_, test.left) ||
        !is_invariant(loop_, test.right) || !is_linear(test.left, kDeepestIndex)) {
      return false;
    }
    // Bolder guesses fail under a reason of their own, so that they do not take the usual ones with them.
    const TrapReason reason =
        is_in_every_turn && guard->trap == TrapReason::RangeCheck ? TrapReason::LoopPredicate : guard->trap;
    if (!preheader_.may_guess(reason) || !preheader_.may_guess(TrapReason::LoopPredicate)) return false;

    const auto [lowest, highest] = extremes(line_of(test.left));
    const bool limits_from_below = test.condition == Condition::Greater || test.condition == Condition::GreaterOrEqual;
    if (limits_from_below) {
      require(test.condition, lowest, widen(test.right), reason);
      require(Condition::LessOrEqual, highest, constant(INT32_MAX), reason);
    } else {
      const bool is_unsigned = test.condition == Condition::Below;
      require(Condition::GreaterOrEqual, lowest, constant(is_unsigned ? 0 : INT32_MIN), reason);
      require(is_unsigned ? Condition::Less : test.condition, highest, widen(test.right), reason);
    }
    return true;
  }

  std::pair<Node*, Node*> extremes(Line line) {
    Node* first = widen(line.first);
    Node* last = code_.binary(Op::Add, first, code_.binary(Op::Mul, last_turn(), widen(line.slope)));
    // With a step of 1, the extremes of a loop that has no turn lie the wrong way round, and so they usually pass.
    if (line.slope->is_constant() && has_unit_step())
      return line.slope->bits >= 0 ? std::pair(first, last) : std::pair(last, first);
    const Test runs{counted_.condition, counted_.start, counted_.limit};
    return {code_.select(runs, code_.binary(Op::Min, first, last), constant(INT64_MAX)),
            code_.select(runs, code_.binary(Op::Max, first, last), constant(INT64_MIN))};
  }

  void require(Condition condition, Node* value, Node* bound, TrapReason reason) {
    preheader_.guard({condition, value, bound}, reason);
  }

  Simplifier code_;
  const Loop& loop_;
  const CountedLoop& counted_;
  Preheader preheader_;
  Node* last_turn_ = nullptr;
};

// An iterator goes on while its cursor differs from the size. If it starts below, that is while it is less.
void order_exit_test(Graph& graph, const Loop& loop) {
  Node* branch = loop.header->end;
  if (!branch->is(Op::Branch) || branch->condition > Condition::NotEqual || branch->input(0)->type != Type::Int) return;
  const Test test = is_invariant(loop, branch->input(0)) ? Test::of(branch).mirrored() : Test::of(branch);
  const bool stays_if_true = test.condition == Condition::NotEqual;
  const Node* step = step_of(loop, test.left);
  if (step == nullptr || !step->is_constant(1) || !is_invariant(loop, test.right) ||
      loop.contains(loop.header->successors[stays_if_true ? 1 : 0]))
    return;
  Simplifier code(graph);
  Preheader preheader(code, loop);
  if (!preheader.may_guess(TrapReason::LoopPredicate)) return;
  preheader.guard({Condition::LessOrEqual, test.left->input(0), test.right}, TrapReason::LoopPredicate);
  Test{stays_if_true ? Condition::Less : Condition::GreaterOrEqual, test.left, test.right}.put_in(branch);
}

}  // namespace

void remove_range_checks(Graph& graph) {
  for (const Loop* loop : graph.loops | std::views::reverse) {
    order_exit_test(graph, *loop);
    if (const std::optional<CountedLoop> counted = CountedLoop::of(*loop)) Predication(graph, *loop, *counted).run();
  }
}

}  // namespace kiln::c1
