// Offers every node to the Simplifier again, now that the whole graph is known: phis have gone, loops show what they
// write and how they count, and other passes have left new constants. Branches that are decided become jumps.
#include <algorithm>
#include <ranges>

#include "c1/passes/loops.h"
#include "c1/passes/passes.h"
#include "c1/simplify/stamps.h"

namespace kiln::c1 {

namespace {

void resolve_inputs(Node* node) {
  for (Node*& input : node->inputs) input = resolve(input);
}

// What holds for all the values that can reach a phi, also by way of other phis.
Stamp stamp_of_sources(Node* phi) {
  constexpr size_t kMostValues = 24;
  std::vector<Node*> reached{phi};
  std::optional<Stamp> common;
  for (size_t index = 0; index < reached.size(); ++index) {
    const Node* value = reached[index];
    if (reached.size() > kMostValues) return {};
    if (!value->is(Op::Phi)) {
      common = either(common.value_or(value->stamp), value->stamp);
      continue;
    }
    for (Node* input : value->inputs) {
      if (std::ranges::count(reached, resolve(input)) == 0) reached.push_back(resolve(input));
    }
  }
  return common.value_or(Stamp{});
}

class GraphSimplifier {
 public:
  explicit GraphSimplifier(Graph& graph) : graph_(graph), simplifier_(graph), memories_(graph.blocks.size()) {}

  void run() {
    for (Block* block : graph_.blocks) {
      if (!is_reached(block)) {
        block->successors.clear();
        continue;
      }
      enter(block);
      simplify_phis(block);
      simplify_nodes(block);
      if (simplifier_.is_reachable()) simplify_end(block);
      has_cut_edges_ |= !simplifier_.is_reachable();
      memories_[block->index] = simplifier_.memory;
    }
    if (has_cut_edges_) graph_.analyze_control_flow();
    graph_.apply_replacements();
  }

 private:
  // A block that no longer goes on has no successors.
  bool is_reached(Block* block) const {
    if (block->is_loop_header()) return !block->loop->preheader()->successors.empty();
    for (size_t index = block->predecessors.size(); index-- > 0;) {
      if (block->predecessors[index]->successors.empty()) block->remove_predecessor(index);
    }
    return block == graph_.entry() || !block->predecessors.empty();
  }

  void enter(Block* block) {
    simplifier_.block = block;
    KnownMemory& memory = simplifier_.memory;
    memory = {};
    if (block == graph_.entry()) return;
    memory = memories_[block->predecessors.front()->index];
    if (follows_branch(block) && block->predecessors.front()->index < block->index) {
      simplifier_.facts.learn(block, test_leading_to(block));
    }
    if (!block->is_loop_header()) {
      for (const Block* from : block->predecessors) memory.intersect(graph_.arena, memories_[from->index]);
      return;
    }
    const LoopWrites writes(graph_, *block->loop);
    memory.forget_if(graph_.arena, [&](const Node* access) { return writes.may_change(access); });
    learn_direction(block);
  }

  // A counter never falls behind its start.
  void learn_direction(const Block* header) {
    const std::optional<CountedLoop> counted = CountedLoop::of(*header->loop, CountedLoop::Limit::Any);
    if (!counted || !counted->is_monotonic(simplifier_.range_of(counted->limit))) return;
    const Range start = simplifier_.range_of(counted->start);
    Node* bound = graph_.constant(Type::Int, counted->rises() ? start.low : start.high);
    simplifier_.facts.learn(
        header, {counted->rises() ? Condition::GreaterOrEqual : Condition::LessOrEqual, counted->counter, bound});
  }

  void simplify_phis(const Block* block) {
    for (Node* phi : block->phis) {
      resolve_inputs(phi);
      phi->replacement = sole_input(phi);
      if (phi->type != Type::Reference) continue;
      phi->stamp = both(phi->stamp, simplifier_.facts.stamp_of_inputs(phi));
      if (block->is_loop_header()) phi->stamp = both(phi->stamp, stamp_of_sources(phi));
    }
  }

  void simplify_nodes(Block* block) {
    old_nodes_.assign(block->nodes.begin(), block->nodes.end());
    block->nodes.clear();
    for (Node* node : old_nodes_) {
      resolve_inputs(node);
      simplifier_.method = node->method;
      simplifier_.bci = node->bci;
      if (Node* simpler = simplifier_.add(node); simpler != node) node->replacement = simpler;
      if (!simplifier_.is_reachable()) return;
    }
  }

  void simplify_end(Block* block) {
    Node* end = block->end;
    resolve_inputs(end);
    if (end->is(Op::Switch) && end->input(0)->is_constant()) {
      const auto found = std::ranges::find(end->cases, end->input(0)->bits, &SwitchCase::key);
      go_only_to(block, found == end->cases.end() ? 0 : found->successor);
    } else if (end->is(Op::Branch)) {
      const Test test = simplifier_.canonical(Test::of(end));
      test.put_in(end);
      if (const std::optional<bool> holds = simplifier_.decide(test)) return go_only_to(block, *holds ? 0 : 1);
      guard_instead_of_trap(block);
    }
  }

  // The test that ends a loop stays a Branch, for CountedLoop to find.
  void guard_instead_of_trap(Block* block) {
    const Type type = block->end->input(0)->type;
    for (const size_t way : {0, 1}) {
      const Block* lost = block->successors[1 - way];
      if (!lost->nodes.empty() || !lost->end->is(Op::Trap) || (block->loop != nullptr && type == Type::Int)) continue;
      lost->end->state->is_of_failure = true;
      simplifier_.guard(test_leading_to(block->successors[way]), lost->end->trap, lost->end->state);
      return go_only_to(block, way);
    }
  }

  void go_only_to(Block* block, size_t way) {
    Block* target = block->successors[way];
    for (Block* successor : block->successors) successor->predecessors.clear();
    graph_.jump(block, target);
    has_cut_edges_ = true;
  }

  Graph& graph_;
  Simplifier simplifier_;
  std::vector<KnownMemory> memories_;  // at the end of each block that has been visited
  std::vector<Node*> old_nodes_;
  bool has_cut_edges_ = false;
};

}  // namespace

void simplify(Graph& graph) {
  GraphSimplifier(graph).run();
  remove_needless_phis(graph);
}

}  // namespace kiln::c1
