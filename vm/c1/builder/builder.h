// Control flow for the graph builder: forking, suspending and merging paths. It knows nothing of bytecode.
#pragma once

#include <unordered_map>

#include "c1/builder/bytecode_flow.h"
#include "c1/hir/comparisons.h"
#include "c1/simplify/simplifier.h"

namespace kiln::c1 {

inline constexpr float kRare = 1e-4F;
inline constexpr float kUsual = 0.9F;

// A block that is still open, with what is known at its end.
struct Path {
  Block* block = nullptr;  // null if nothing gets here
  KnownMemory memory;
  float frequency = 1;  // a rough one, for inlining
};

class Builder : public Simplifier {
 public:
  using Simplifier::Simplifier;

  Level level() const { return graph.request.level; }

  Path suspend() { return {std::exchange(block, nullptr), memory, frequency}; }
  void resume(const Path& path);
  // A successor of the current block, once that has its end.
  Path add_successor(float probability);
  // Splits off the path on which the test holds. The current one goes on where it fails. Either may be unreachable.
  Path fork(Test test, float probability);
  // Goes on in a new block that all the paths jump to, in their order.
  void merge(std::span<const Path> paths);
  // After merge(): the value that is values[i] on path i. Null if they have no common type.
  Node* merge_values(std::span<Node* const> values);
  void end(Node* node);
  void trap(TrapReason reason, State* state);

  // Gives up. Building goes on until it has run out of paths, but its result is not used.
  void decline(std::string reason);
  // Null if the method is too large.
  const BytecodeFlow* flow_of(const Method& callee);

  float frequency = 1;
  float highest_frequency = 1;  // that a profile has shown so far
  std::optional<Declined> declined;

 private:
  std::pmr::unordered_map<const Method*, const BytecodeFlow*> flows_{&graph.arena};
};

// Brings together paths that differ in one value at most, such as the cases of one instruction.
class Join {
 public:
  explicit Join(Builder& builder) : builder_(builder), paths_(&builder.graph.arena), values_(&builder.graph.arena) {}

  void add(const Path& path, Node* value = nullptr);
  // Adds the current path too, and goes on where all meet.
  Node* finish(Node* value = nullptr);

 private:
  Builder& builder_;
  List<Path> paths_;
  List<Node*> values_;
};

}  // namespace kiln::c1
