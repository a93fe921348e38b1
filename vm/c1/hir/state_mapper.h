// Copies states with some of their values exchanged. What does not change is shared, and an object stays one Virtual.
#pragma once

#include <unordered_map>

#include "base/function_ref.h"
#include "c1/hir/graph.h"

namespace kiln::c1 {

class StateMapper {
 public:
  // `exchange` is asked about every value but Virtuals, and must outlive the mapper. It may give a Virtual.
  StateMapper(Graph& graph, FunctionRef<Node*(Node*)> exchange) : graph_(graph), exchange_(exchange) {}

  State* map(State* state);
  // Call when `exchange` starts to give other answers.
  void forget() { copies_.clear(); }

 private:
  Node* map(Node* value);
  std::span<Node*> map(std::span<Node*> values);

  Graph& graph_;
  FunctionRef<Node*(Node*)> exchange_;
  std::unordered_map<const void*, void*> copies_;  // of states and Virtuals
};

}  // namespace kiln::c1
