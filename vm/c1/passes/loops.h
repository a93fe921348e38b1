// What the passes for loops need to know about one, and how they put code in front of it.
#pragma once

#include <optional>
#include <vector>

#include "c1/hir/comparisons.h"
#include "c1/simplify/simplifier.h"

namespace kiln::c1 {

inline bool is_invariant(const Loop& loop, const Node* value) { return !loop.contains(value->block); }

// The last block that every turn of the loop passes.
Block* last_common_block(const Loop& loop);

// What each turn adds to a phi of the header, if that is always one invariant value; otherwise null.
Node* step_of(const Loop& loop, const Node* phi);

// for (counter = start; counter `condition` limit; counter += step), over Ints. The loop may have other exits too.
struct CountedLoop {
  enum class Limit { Invariant, Any };
  static std::optional<CountedLoop> of(const Loop& loop, Limit kind = Limit::Invariant);

  bool rises() const { return condition == Condition::Less || condition == Condition::LessOrEqual; }
  bool is_strict() const { return condition == Condition::Less || condition == Condition::Greater; }
  // Whether it is sure that the counter moves towards the limit and never wraps round.
  bool is_monotonic(Range limit_range) const;

  Node* counter;
  Node* start;
  Node* step;
  Node* limit;
  Condition condition;  // one of the four signed orders
  Block* body;          // where the test leads when it holds; every turn passes it
};

// The memory that a loop may write.
class LoopWrites {
 public:
  LoopWrites(const Graph& graph, const Loop& loop);

  bool may_change(const Node* access) const;
  // The only node that may change what is loaded, if that is a plain store to the same address. Else null.
  const Node* sole_store(const Node* load) const;

 private:
  std::vector<const Node*> stores_;    // one for each region and object
  std::vector<const Node*> repeated_;  // those that stand for several
  bool writes_anywhere_ = false;
};

// Appends to the block in front of a loop. A guard there resumes at the loop's header, before its first turn.
class Preheader {
 public:
  Preheader(Simplifier& simplifier, const Loop& loop);

  // False once a guard for this reason has failed in front of this loop.
  bool may_guess(TrapReason reason) const;
  void guard(Test test, TrapReason reason);

 private:
  Simplifier& simplifier_;
  const Loop& loop_;
  State* header_state_;
  State* entry_state_ = nullptr;
};

}  // namespace kiln::c1
