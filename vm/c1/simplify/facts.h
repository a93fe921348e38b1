// What guards and branches have shown about values. A fact that is learnt in a block holds from there on, and in every
// block that this one dominates. So blocks must be visited after their dominators, each from its first node to its
// last.
#pragma once

#include <optional>
#include <vector>

#include "c1/hir/comparisons.h"
#include "c1/hir/uses.h"
#include "c1/simplify/ranges.h"

namespace kiln::c1 {

class Facts {
 public:
  explicit Facts(Arena& arena) : arena_(arena) {}

  void learn(const Block* block, Test test);
  void learn(const Block* block, const Node* reference, Stamp stamp);

  // The outcome of the test in `block`, if it is certain.
  std::optional<bool> decide(const Block* block, Test test) const;
  Stamp stamp_of(const Block* block, const Node* reference) const;
  Stamp stamp_of_inputs(const Node* phi) const;  // what holds for each of them, at the end of its predecessor
  Range range_of(const Block* block, const Node* integer) const { return range_of(block, integer, kDeepestRange); }

 private:
  static constexpr int kDeepestRange = 3;

  // About the node in whose list it stands: that it compares with `other` by `condition`, or else that it has `stamp`.
  struct Fact {
    const Block* block;
    const Fact* next;
    const Node* other;
    Condition condition;
    Stamp stamp;
  };

  void add(const Node* subject, Fact fact);
  void for_each_fact(const Block* block, const Node* subject, const auto& visit) const;
  Range range_of(const Block* block, const Node* integer, int depth) const;
  Range range_of_operation(const Block* block, const Node* node, int depth) const;
  int possible_orders(const Block* block, const Node* left, const Node* right) const;
  std::optional<bool> are_same(const Block* block, const Node* left, const Node* right) const;
  std::optional<bool> is_subtype(const Block* block, const Node* klass, const Node* super) const;

  Arena& arena_;
  std::vector<const Fact*> facts_;  // by node, the newest first
};

}  // namespace kiln::c1
