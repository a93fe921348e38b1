// Loop unswitching. If a small inner loop branches on something that it does not change, such as the class of a
// receiver, it is copied, and one test in front chooses between the two. Simplifying then leaves each with one way,
// which often has more to hoist.
#include <algorithm>
#include <unordered_map>

#include "c1/hir/state_mapper.h"
#include "c1/passes/loops.h"
#include "c1/passes/passes.h"

namespace kiln::c1 {

namespace {

constexpr int kMostCopies = 4;
constexpr size_t kLargestLoop = 150;  // nodes
constexpr float kFewestTurns = 16;
constexpr float kSmallestShare = 0.125;  // of the runs of the hottest block

struct Candidate {
  const Loop* loop;
  const Block* branch = nullptr;
  std::vector<Block*> blocks;  // those of the loop, and the ways out that end at once
  Block* exit = nullptr;       // the one way out that goes on
};

// Any two numbers or references can be compared early, but a test for a subtype reads both classes.
bool has_invariant_branch(const Loop& loop, const Block* block) {
  if (!block->end->is(Op::Branch) || block->frequency < loop.header->frequency / 2) return false;
  const auto [condition, left, right] = Test::of(block->end);
  return is_invariant(loop, left) && is_invariant(loop, right) && !is_floating(left->type) &&
         (condition < Condition::Subtype || (left->is(Op::ClassOf) && right->is_constant())) &&
         loop.contains(block->successors[0]) && loop.contains(block->successors[1]);
}

std::optional<Candidate> candidate_for(const Graph& graph, const Loop& loop) {
  if (!loop.is_innermost || loop.header->frequency < kFewestTurns * loop.preheader()->frequency) return std::nullopt;
  Candidate candidate{&loop};
  for (Block* block : blocks_of(graph, loop)) {
    if (block->end->is(Op::Try)) return std::nullopt;
    if (candidate.branch == nullptr && has_invariant_branch(loop, block)) candidate.branch = block;
    candidate.blocks.push_back(block);
    for (Block* next : block->successors) {
      if (loop.contains(next)) continue;
      if (next->successors.empty()) {
        candidate.blocks.push_back(next);
      } else if (std::exchange(candidate.exit, next) != nullptr) {
        return std::nullopt;
      }
    }
  }
  size_t size = 0;
  for (const Block* block : candidate.blocks) size += block->nodes.size() + 1;
  return candidate.branch != nullptr && size <= kLargestLoop ? std::optional(candidate) : std::nullopt;
}

std::optional<Candidate> find_candidate(const Graph& graph) {
  const float hottest = std::ranges::max(graph.blocks, {}, &Block::frequency)->frequency;
  for (const Loop* loop : graph.loops) {
    if (loop->header->frequency < kSmallestShare * hottest) continue;
    if (std::optional<Candidate> candidate = candidate_for(graph, *loop)) return candidate;
  }
  return std::nullopt;
}

class Unswitching {
 public:
  Unswitching(Graph& graph, Candidate candidate) : graph_(graph), region_(std::move(candidate)) {}

  void run() {
    Block* front = region_.loop->preheader();
    Block* entry = add_block_before(region_.loop->header);
    Block* leaving = region_.exit == nullptr ? nullptr : add_block_before(region_.exit);
    copy_region();
    entry->predecessors.clear();
    copy_of(entry)->predecessors.clear();
    graph_.end_block(front, graph_.clone(*region_.branch->end), {entry, copy_of(entry)});
    for (const size_t way : {0, 1}) front->successors[way]->probability = region_.branch->successors[way]->probability;
    if (leaving != nullptr) join_at_exit(copy_of(leaving));
  }

 private:
  // Splits the edge from the block's first predecessor. The new block is copied with the loop.
  Block* add_block_before(Block* block) {
    Block* added = region_.blocks.emplace_back(graph_.new_block());
    Block* from = std::exchange(block->predecessors.front(), added);
    std::ranges::replace(from->successors, block, added);
    graph_.end_block(added, graph_.new_node(Op::Jump, Type::Void));
    added->predecessors = {from};
    added->successors = {block};
    added->probability = std::exchange(block->probability, 1);
    return added;
  }

  Block* copy_of(Block* block) const { return blocks_.contains(block) ? blocks_.at(block) : block; }
  Node* copy_of(Node* value) const { return nodes_.contains(value) ? nodes_.at(value) : value; }

  static void exchange_values(const Block* block, FunctionRef<Node*(Node*)> exchange, StateMapper& states) {
    block->for_each_node([&](Node* node) {
      for (Node*& input : node->inputs) input = exchange(input);
      if (node->state != nullptr) node->state = states.map(node->state);
    });
  }

  void copy_region() {
    for (const Block* block : region_.blocks) {
      Block* copy = blocks_[block] = graph_.new_block();
      const auto clone = [&](const Node* node) {
        Node* twin = nodes_[node] = graph_.clone(*node);
        twin->block = copy;
        return twin;
      };
      for (const Node* phi : block->phis) copy->phis.push_back(clone(phi));
      for (const Node* node : block->nodes) copy->nodes.push_back(clone(node));
      copy->end = clone(block->end);
      copy->probability = block->probability;
    }
    const auto exchange = [&](Node* value) { return copy_of(value); };
    StateMapper states(graph_, exchange);
    for (Block* block : region_.blocks) {
      Block* copy = copy_of(block);
      for (Block* from : block->predecessors) copy->predecessors.push_back(copy_of(from));
      for (Block* next : block->successors) copy->successors.push_back(copy_of(next));
      exchange_values(copy, exchange, states);
    }
  }

  // The exit dominates all later uses of the loop's values, so it is the only place that needs phis.
  void join_at_exit(Block* second_way) {
    Block* exit = region_.exit;
    exit->predecessors.push_back(second_way);
    const auto exchange = [&](Node* value) { return joined(value); };
    StateMapper states(graph_, exchange);
    for (const Block* block : graph_.blocks) {
      if (!blocks_.contains(block)) exchange_values(block, exchange, states);
    }
    for (Node* node : joins_) {
      node->block = exit;
      List<Node*>& list = node->is(Op::Phi) ? exit->phis : exit->nodes;
      list.insert(list.begin(), node);
    }
  }

  // A class is read afresh, since a test of a phi would no longer say which object it protects.
  Node* joined(Node* value) {
    if (!nodes_.contains(value)) return value;
    if (joined_.contains(value)) return joined_.at(value);
    Node* join = value->is(Op::ClassOf) ? graph_.new_node(Op::ClassOf, value->type, {joined(value->input(0))})
                                        : graph_.new_node(Op::Phi, value->type, {value, copy_of(value)});
    join->stamp = value->stamp;
    return joined_[value] = joins_.emplace_back(join);
  }

  Graph& graph_;
  Candidate region_;
  std::unordered_map<const Block*, Block*> blocks_;
  std::unordered_map<const Node*, Node*> nodes_, joined_;
  std::vector<Node*> joins_;  // in a fixed order, so that compilations repeat
};

}  // namespace

void unswitch_loops(Graph& graph) {
  for (int copies = 0; copies < kMostCopies; ++copies) {
    std::optional<Candidate> candidate = find_candidate(graph);
    if (!candidate) return;
    Unswitching(graph, std::move(*candidate)).run();
    graph.analyze_control_flow();
    simplify(graph);
    hoist_invariants(graph);
  }
}

}  // namespace kiln::c1
