#include "c1/builder/builder.h"

#include <algorithm>

namespace kiln::c1 {

void Builder::resume(const Path& path) {
  block = path.block;
  memory = path.memory;
  frequency = path.frequency;
}

Path Builder::add_successor(float probability) {
  Block* successor = graph.new_block();
  successor->probability = probability;
  successor->predecessors.push_back(block);
  successor->set_dominator(block);
  block->successors.push_back(successor);
  return {successor, memory, frequency * probability};
}

Path Builder::fork(Test test, float probability) {
  if (!is_reachable()) return {};
  test = canonical(test);
  if (const std::optional<bool> holds = decide(test)) return *holds ? suspend() : Path{};
  Node* branch = graph.new_node(Op::Branch, Type::Void, {test.left, test.right});
  branch->condition = test.condition;
  branch->method = method;
  branch->bci = bci;
  graph.end_block(block, branch);
  const Path taken = add_successor(probability);
  resume(add_successor(1 - probability));
  facts.learn(taken.block, test);
  facts.learn(block, test.negated());
  return taken;
}

void Builder::merge(std::span<const Path> paths) {
  Path merged{graph.new_block(), paths.front().memory, 0};
  Block* dominator = paths.front().block;
  for (const Path& path : paths) {
    graph.jump(path.block, merged.block);
    dominator = common_dominator(dominator, path.block);
    merged.memory.intersect(graph.arena, path.memory);
    merged.frequency += path.frequency;
  }
  merged.block->set_dominator(dominator);
  resume(merged);
}

Node* Builder::merge_values(std::span<Node* const> values) {
  Node* first = values.front();
  if (std::ranges::all_of(values, [&](const Node* value) { return value == first; })) return first;
  if (std::ranges::any_of(values, [&](const Node* value) { return value == nullptr || value->type != first->type; })) {
    return nullptr;
  }
  Node* phi = graph.new_phi(block, first->type, values);
  if (phi->type == Type::Reference) phi->stamp = facts.stamp_of_inputs(phi);
  return phi;
}

void Builder::end(Node* node) {
  node->method = method;
  node->bci = bci;
  if (is_reachable()) graph.end_block(std::exchange(block, nullptr), node);
}

void Builder::trap(TrapReason reason, State* state) {
  Node* node = graph.new_node(Op::Trap, Type::Void);
  node->trap = reason;
  node->state = state;
  end(node);
}

void Builder::decline(std::string reason) {
  if (!declined) declined = Declined{std::move(reason)};
  block = nullptr;
}

const BytecodeFlow* Builder::flow_of(const Method& callee) {
  const auto [entry, is_new] = flows_.try_emplace(&callee);
  if (is_new) entry->second = analyze_flow(graph.arena, callee.code(), std::nullopt).value_or(nullptr);
  return entry->second;
}

void Join::add(const Path& path, Node* value) {
  if (path.block == nullptr) return;
  paths_.push_back(path);
  values_.push_back(value);
}

Node* Join::finish(Node* value) {
  add(builder_.suspend(), value);
  if (paths_.empty()) return value;
  if (paths_.size() == 1) {
    builder_.resume(paths_.front());
    return values_.front();
  }
  builder_.merge(paths_);
  return builder_.merge_values(values_);
}

}  // namespace kiln::c1
