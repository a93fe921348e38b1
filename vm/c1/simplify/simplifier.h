// Appends nodes to a block, each in its simplest form. A node that is offered here is
//   1. folded, if its inputs allow (arithmetic_folding.cpp, object_folding.cpp);
//   2. dropped, if it is a guard that the facts already decide;
//   3. replaced by an equal node that dominates it (value numbering), or by the value that memory is known to hold.
// The graph builder adds every node this way, so most waste is never built; the pass `simplify` offers them all again.
#pragma once

#include <vector>

#include "c1/hir/comparisons.h"
#include "c1/simplify/facts.h"
#include "c1/simplify/known_memory.h"

namespace kiln::c1 {

class Simplifier {
 public:
  explicit Simplifier(Graph& target) : graph(target), facts(target.arena) {}

  // Gives the node that holds the value: this one, unless there is a better. Null for a guard that is not needed.
  Node* add(Node* node);

  Node* emit(Op op, Type type, std::initializer_list<Node*> inputs = {}) {
    return add(graph.new_node(op, type, inputs));
  }
  Node* binary(Op op, Node* left, Node* right) { return emit(op, left->type, {left, right}); }
  Node* binary(Op op, Node* left, int64_t right);
  Node* convert(Node* value, Type type) { return emit(Op::Convert, type, {value}); }
  Node* reinterpret(Node* value, Type type) {
    return value->type == type ? value : emit(Op::Reinterpret, type, {value});
  }
  Node* select(Test test, Node* if_true, Node* if_false);
  Node* truth_of(Test test) { return select(test, graph.int_constant(1), zero(Type::Int)); }
  // -1, 0 or 1. `less` says whether NaN gives the first or the last.
  Node* order_of(Node* left, Node* right, Condition less = Condition::Less) {
    return select({less, left, right}, graph.int_constant(-1), truth_of({Condition::NotEqual, left, right}));
  }
  Node* class_of(Node* object) { return emit(Op::ClassOf, Type::Long, {object}); }
  Node* length_of(Node* array) { return emit(Op::ArrayLength, Type::Int, {array}); }
  Node* load(Type type, Node* base, Node* index, Place place, Stamp stamp = {});
  // From metadata that does not change: a pointer, or a full reference.
  Node* load_fixed(Type type, Node* base, size_t offset);
  // What remains of an Int when it is stored as `type` and loaded again.
  Node* narrow(Node* value, BasicType type);
  // If the guard is sure to fail, a Trap ends the block.
  void guard(Test test, TrapReason reason, State* state);

  // The same test, in the form that facts and the back end expect: with a constant on the right, for one.
  Test canonical(Test test);
  std::optional<bool> decide(Test test) const { return is_reachable() ? facts.decide(block, test) : std::nullopt; }
  Stamp stamp_of(const Node* reference) const { return facts.stamp_of(block, reference); }
  Range range_of(const Node* integer) const { return facts.range_of(block, integer); }
  Node* zero(Type type) { return graph.constant(type, 0); }
  bool is_reachable() const { return block != nullptr; }

  Graph& graph;
  Facts facts;
  // Where nodes go. It is null after the block has ended; nodes are then accepted, but go nowhere.
  Block* block = nullptr;
  KnownMemory memory;
  // The origin of new nodes.
  Method* method = nullptr;
  Bci bci = 0;

 private:
  Node* add_guard(Node* guard);
  Node* number(Node* node);
  std::optional<Test> test_behind(Test test) const;

  std::vector<Node*> values_ = std::vector<Node*>(128);  // an open hash table
  size_t value_count_ = 0;
};

// Each gives a simpler value for the node, or null. It may emit nodes, and put the node's inputs in their usual order.
Node* fold_arithmetic(Simplifier& simplifier, Node* node);
Node* fold_object_access(Simplifier& simplifier, Node* node);

// Lets known memory say that the fields of a new object are zero.
void note_zero_fields(Simplifier& simplifier, Node* object);
// The Class pointer behind a java.lang.Class that is a constant or the result of getClass(); otherwise null.
Node* class_behind(Graph& graph, const Node* mirror);

}  // namespace kiln::c1
