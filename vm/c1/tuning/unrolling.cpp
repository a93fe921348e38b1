// Loop unrolling. A loop of a few turns, whose number is known, is written out in full, which makes its counter a
// constant in each copy. A long loop with a small body gets a main loop that tests and jumps once for several turns.
#include <unordered_map>

#include "base/flags.h"
#include "c1/hir/state_mapper.h"
#include "c1/passes/passes.h"
#include "c1/tuning/simple_loop.h"
#include "c1/tuning/tuning.h"

namespace kiln::c1 {
namespace {

constexpr int64_t kMostWrittenOutTurns = 16;
constexpr int kMostNestedRounds = 3;
constexpr int kFactor = 4;
constexpr int64_t kLargestStep = 1 << 16;

// Puts copies of a loop's turn between the loop and the block that enters it.
class TurnCopier {
 public:
  TurnCopier(Graph& graph, const SimpleLoop& loop) : block(loop.loop->preheader()), graph_(graph), loop_(loop) {
    for (const Node* phi : loop.header()->phis) values.push_back(phi->input(0));
  }

  // Without the header's test, which the caller vouches for.
  void append_turn(bool polls) {
    copies_.clear();
    for (size_t index = 0; const Node* phi : loop_.header()->phis) copies_[phi] = values[index++];
    const auto lookup = [&](Node* value) { return copy_of(value); };
    StateMapper states(graph_, lookup);
    std::vector<Block*> blocks{block};
    while (blocks.size() < loop_.blocks.size()) blocks.push_back(graph_.new_block());
    const auto block_for = [&](const Block* original) { return blocks[original->index - loop_.header()->index]; };

    for (const Block* original : loop_.blocks) {
      Block* target = block_for(original);
      for (const Node* phi : original == loop_.header() ? std::span<Node* const>() : original->phis) {
        target->phis.push_back(copy(*phi, target, states));
      }
      for (const Node* node : original->nodes) {
        if (polls || !node->is(Op::Poll)) target->append(copy(*node, target, states));
      }
      if (original == loop_.header()) {
        graph_.jump(target, block_for(loop_.body));
        continue;
      }
      target->probability = original->probability;
      target->end = copy(*original->end, target, states);
      for (const Block* next : original->successors) {
        target->successors.push_back(loop_.loop->contains(next) ? block_for(next)
                                                                : add_restart(target, next->probability));
      }
      if (original == loop_.body) continue;
      for (const Block* from : original->predecessors) target->predecessors.push_back(block_for(from));
    }
    block = block_for(loop_.header()->predecessors[1]);
    for (size_t index = 0; const Node* phi : loop_.header()->phis) values[index++] = copy_of(phi->input(1));
  }

  void enter_original_loop() {
    if (!restarts_.empty()) join_restarts();
    graph_.end_block(block, graph_.new_node(Op::Jump, Type::Void));
    block->successors = {loop_.header()};
    loop_.header()->predecessors[0] = block;
    for (size_t index = 0; Node * phi : loop_.header()->phis) phi->inputs[0] = values[index++];
  }

  Block* block;               // where the next turn begins; its end is not final
  std::vector<Node*> values;  // of the header's phis there

 private:
  struct Restart {
    Block* block;
    std::vector<Node*> values;
  };

  // A copy that would leave the loop has the original run that turn again, and leave.
  Block* add_restart(Block* from, float probability) {
    Block* restart = restarts_.emplace_back(Restart{graph_.new_block(), values}).block;
    restart->predecessors.push_back(from);
    restart->probability = probability;
    return restart;
  }

  void join_restarts() {
    restarts_.push_back({block, values});
    block = graph_.new_block();
    for (const Restart& restart : restarts_) graph_.jump(restart.block, block);
    for (size_t index = 0; index < values.size(); ++index) {
      std::vector<Node*> inputs;
      for (const Restart& restart : restarts_) inputs.push_back(restart.values[index]);
      values[index] = graph_.new_phi(block, values[index]->type, inputs);
    }
  }

  Node* copy_of(Node* value) const {
    const auto found = copies_.find(value);
    return found == copies_.end() ? value : found->second;
  }

  Node* copy(const Node& node, Block* home, StateMapper& states) {
    Node* result = graph_.clone(node);
    result->block = home;
    for (Node*& input : result->inputs) input = copy_of(input);
    if (node.state != nullptr) result->state = states.map(node.state);
    return copies_[&node] = result;
  }

  Graph& graph_;
  const SimpleLoop& loop_;
  std::unordered_map<const Node*, Node*> copies_;
  std::vector<Restart> restarts_;
};

std::optional<int64_t> count_turns(const SimpleLoop& loop) {
  if (!loop.start->is_constant() || !loop.limit->is_constant()) return std::nullopt;
  if (!loop.is_monotonic({loop.limit->bits, loop.limit->bits})) return std::nullopt;
  const int64_t distance = (loop.limit->bits - loop.start->bits) * (loop.rises() ? 1 : -1) - (loop.is_strict() ? 1 : 0);
  return distance < 0 ? 0 : distance / std::abs(loop.step->bits) + 1;
}

bool try_to_write_out(Graph& graph, const SimpleLoop& loop) {
  const std::optional<int64_t> turns = count_turns(loop);
  if (!turns || loop.leaves_early || *turns > kMostWrittenOutTurns || *turns * loop.size > 3 * flags.LoopUnrollLimit)
    return false;
  TurnCopier copier(graph, loop);
  for (int64_t turn = 0; turn < *turns; ++turn) copier.append_turn(false);
  copier.enter_original_loop();
  std::erase_if(loop.header()->nodes, [](const Node* node) { return node->is(Op::Poll); });
  Block* exit = loop.exit();
  exit->predecessors.clear();
  graph.jump(loop.header(), exit);
  return true;
}

// The limit that leaves room for all turns of the main loop. It saturates, and then the main loop does not run.
Node* main_limit(Graph& graph, const SimpleLoop& loop) {
  Simplifier code(graph);
  code.block = loop.loop->preheader();
  const int64_t slack = loop.is_strict() ? 0 : loop.rises() ? 1 : -1;
  const int64_t margin = (kFactor - 1) * loop.step->bits - slack;
  Node* clamped =
      code.binary(loop.rises() ? Op::Max : Op::Min, loop.limit, (loop.rises() ? INT32_MIN : INT32_MAX) + margin);
  return code.binary(Op::Sub, clamped, margin);
}

bool try_to_unroll(Graph& graph, const SimpleLoop& loop) {
  const float turns = loop.expected_turns();
  if (turns < 3 * kFactor || loop.size * kFactor > flags.LoopUnrollLimit || std::abs(loop.step->bits) > kLargestStep) {
    return false;
  }
  Node* limit = main_limit(graph, loop);
  TurnCopier copier(graph, loop);
  Block *header = graph.new_block(), *body = graph.new_block(), *exit = graph.new_block();
  graph.jump(copier.block, header);
  Node* counter = nullptr;
  for (size_t index = 0; const Node* original : loop.header()->phis) {
    Node*& value = copier.values[index++];
    value = graph.new_phi(header, original->type, std::array{value, value});
    value->stamp = original->stamp;
    if (original == loop.counter) counter = value;
  }
  Node* test = graph.new_node(Op::Branch, Type::Void, {counter, limit});
  test->condition = loop.rises() ? Condition::Less : Condition::Greater;
  graph.end_block(header, test, {body, exit});
  exit->probability = std::min(kFactor * loop.exit()->probability, 0.5F);
  body->probability = 1 - exit->probability;

  copier.block = body;
  for (int turn = 0; turn < kFactor; ++turn) copier.append_turn(turn == 0);
  graph.jump(copier.block, header);
  for (size_t index = 0; Node * phi : header->phis) phi->inputs[1] = std::exchange(copier.values[index++], phi);
  copier.block = exit;
  copier.enter_original_loop();
  loop.expect_turns(kFactor / 2.0F);
  return true;
}

// All loops are judged first, as copying leaves the graph's order and dominators stale.
bool transform_loops(Graph& graph, bool (*transform)(Graph&, const SimpleLoop&)) {
  std::vector<SimpleLoop> candidates;
  for (const Loop* loop : graph.loops) {
    if (const std::optional<SimpleLoop> simple = SimpleLoop::of(graph, *loop)) candidates.push_back(*simple);
  }
  bool has_changed = false;
  for (const SimpleLoop& loop : candidates) has_changed |= transform(graph, loop);
  if (!has_changed) return false;
  graph.analyze_control_flow();
  simplify(graph);
  merge_blocks(graph);
  return true;
}

}  // namespace

void unroll_short_loops(Graph& graph) {
  for (int round = 0; round < kMostNestedRounds && transform_loops(graph, try_to_write_out);) ++round;
}

void unroll_loops(Graph& graph) { transform_loops(graph, try_to_unroll); }

}  // namespace kiln::c1
