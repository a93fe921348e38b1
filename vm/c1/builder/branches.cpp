// Branches and switches. Level 3 counts each way out. Level 4 takes probabilities from the counts, and replaces a way
// that was never taken by a trap.
#include <algorithm>
#include <numeric>

#include "c1/builder/parser.h"

namespace kiln::c1 {

namespace {

using classfile::Instruction;

constexpr uint64_t kFewestRunsToPrune = 40;
constexpr int kMostFailedPrunings = 5;  // in one method; each has cost a compilation
constexpr float kLoopExitProbability = 0.1F;
constexpr int kDeepestChoice = 2;  // phis

// The conditions stand in the order of ifeq to ifle.
Condition condition_of(Opcode opcode) {
  if (opcode >= Opcode::ifnull) return static_cast<Condition>(distance(Opcode::ifnull, opcode));
  return static_cast<Condition>(distance(Opcode::ifeq, opcode) % 6);
}

uint64_t total_of(const Profile::Entry* entry) {
  return entry == nullptr ? 0 : std::accumulate(entry->counts.begin(), entry->counts.end(), uint64_t{0});
}

// No way gets the probability 0.
float share(uint32_t count, uint64_t total, size_t ways) {
  const double slack = std::max(0.5, static_cast<double>(total) * kRare / 10);
  return static_cast<float>(
      std::min(1 - kRare / 10.0, (count + slack) / (static_cast<double>(total) + slack * static_cast<double>(ways))));
}

// Whether a test of the value would fold on some path that leads to it.
bool is_choice_of_constants(const Node* value, int depth) {
  if (value->is(Op::Select)) return value->input(2)->is_constant();
  if (!value->is(Op::Phi) || depth == 0) return value->is_constant();
  return std::ranges::any_of(value->inputs,
                             [&](const Node* input) { return is_choice_of_constants(input, depth - 1); });
}

// With no profile, loops are taken to go on.
float guessed_probability(const FlowBlock& block) {
  const int taken_depth = block.successors[0]->loop_depth;
  const int other_depth = block.successors[1]->loop_depth;
  if (taken_depth < block.loop_depth && other_depth >= block.loop_depth) return kLoopExitProbability;
  if (other_depth < block.loop_depth && taken_depth >= block.loop_depth) return 1 - kLoopExitProbability;
  return 0.5F;
}

}  // namespace

void Parser::compare(const Instruction& instruction) {
  Node* right = pop();
  Node* left = pop();
  const bool nan_is_greater = instruction.opcode() == Opcode::fcmpg || instruction.opcode() == Opcode::dcmpg;
  const auto test_for = [&](Condition condition) -> Test {
    const bool wants_greater = condition == Condition::Greater || condition == Condition::GreaterOrEqual;
    if (!is_floating(left->type) || condition <= Condition::NotEqual || wants_greater != nan_is_greater) {
      return {condition, left, right};
    }
    return Test{negate(condition, Type::Int), left, right}.negated();
  };
  const Instruction next(code_.bytecode, instruction.next());
  if (next.bci() == block_->last && next.opcode() >= Opcode::ifeq && next.opcode() <= Opcode::ifle) {
    return branch(test_for(condition_of(next.opcode())), next);
  }
  push(builder.order_of(left, right, test_for(Condition::Less).condition));
}

void Parser::branch(const Instruction& instruction) {
  Node* right = info(instruction.opcode()).popped().size() == 2 ? pop() : nullptr;
  Node* left = pop();
  branch({condition_of(instruction.opcode()), left, right != nullptr ? right : builder.zero(left->type)}, instruction);
}

void Parser::branch(Test test, const Instruction& instruction) {
  if (branch_in_predecessors(test, instruction)) return;
  const Profile::Entry* entry = counts_at(instruction.bci());
  const uint64_t total = total_of(entry);

  // The passes for loops look for the Branch that ends one.
  const bool may_end_loop = block_->is_loop_header || instruction.target() <= instruction.bci();
  if (total != 0 && !may_end_loop && (entry->counts[0] == 0 || entry->counts[1] == 0) && may_prune(total)) {
    const size_t way = entry->counts[0] == 0 ? 1 : 0;
    guard(way == 0 ? test : test.negated(), TrapReason::Unreached);
    return go_to(*block_->successors[way], builder.suspend());
  }
  const Path taken = builder.fork(test, total == 0 ? guessed_probability(*block_) : share(entry->counts[0], total, 2));
  const Path not_taken = builder.suspend();
  follow(*block_->successors[0], taken, entry, 0);
  follow(*block_->successors[1], not_taken, entry, 1);
}

// An inlined method that returns a boolean, or an instanceof, leaves a phi of constants for the next branch to test.
// Taking the merge apart again sends each of its paths straight to where it would have gone.
bool Parser::branch_in_predecessors(Test test, const Instruction& instruction) {
  Block* merge = builder.block;
  const bool is_fresh = merge->nodes.empty() && merge->id > entry_block_->id && merge->predecessors.size() > 1;
  if (!is_fresh || !test.left->is(Op::Phi) || test.left->block != merge || !test.right->is_constant() ||
      !is_choice_of_constants(test.left, kDeepestChoice)) {
    return false;
  }
  const Frame merged = frame_;
  Path path = builder.suspend();
  path.frequency /= static_cast<float>(merge->predecessors.size());
  for (size_t index = 0; index < merge->predecessors.size() && !builder.declined; ++index) {
    const auto unmerge = [&](Node*& value) {
      if (value != nullptr && value->block == merge) value = value->input(index);
    };
    frame_ = copy_of(merged);
    frame_.locks = graph.arena.copy(merged.locks);
    std::ranges::for_each(frame_.slots.first(top_before_), unmerge);
    std::ranges::for_each(frame_.locks, unmerge);
    state_before_ = nullptr;
    path.block = merge->predecessors[index];
    path.block->successors.clear();
    builder.resume(path);
    branch({test.condition, test.left->input(index), test.right}, instruction);
  }
  return true;
}

void Parser::switch_on(const Instruction& instruction) {
  Node* key = pop();
  const Profile::Entry* entry = counts_at(instruction.bci());
  const List<FlowBlock*>& targets = block_->successors;

  // A way is an index into `targets`. The first way to each target stands for the others.
  std::vector<size_t> ways{0};
  std::unordered_map<const FlowBlock*, uint32_t> successors{{targets.front(), 0}};
  std::vector<SwitchCase> cases;
  size_t certain_way = 0;
  for (int index = 0; index < instruction.case_count(); ++index) {
    const auto [known, is_new] = successors.try_emplace(targets[index + 1], ways.size());
    if (is_new) ways.push_back(index + 1);
    if (known->second != 0) cases.push_back({instruction.switch_case(index).key, known->second});
    if (key->is_constant(instruction.switch_case(index).key)) certain_way = ways[known->second];
  }
  if (key->is_constant() || cases.empty()) return follow(*targets[certain_way], builder.suspend(), entry, certain_way);

  Node* node = graph.new_node(Op::Switch, Type::Void, {key});
  node->cases = graph.arena.copy(cases);
  graph.end_block(builder.block, node);
  const uint64_t total = total_of(entry);
  std::vector<Path> paths;
  for (const size_t way : ways)
    paths.push_back(builder.add_successor(share(total == 0 ? 0 : entry->counts[way], total, ways.size())));
  for (size_t index = 0; index < ways.size(); ++index) follow(*targets[ways[index]], paths[index], entry, ways[index]);
}

void Parser::follow(const FlowBlock& target, const Path& path, const Profile::Entry* entry, size_t way) {
  if (path.block == nullptr) return;
  builder.resume(path);
  if (recorded_ != nullptr) count(entry->counts[way]);
  if (profile_ != nullptr && entry->counts[way] == 0 && may_prune(total_of(entry))) {
    return builder.trap(TrapReason::Unreached, state_before());
  }
  if (profile_ != nullptr && entry->counts[way] != 0) {
    const auto runs = static_cast<float>(std::max(profile_->invocations, 1U));
    builder.frequency = entry_frequency_ * static_cast<float>(entry->counts[way]) / runs;
    builder.highest_frequency = std::max(builder.highest_frequency, builder.frequency);
  }
  go_to(target, builder.suspend());
}

const Profile::Entry* Parser::counts_at(Bci bci) const {
  const Profile* profile = recorded_ != nullptr ? recorded_ : profile_;
  return profile == nullptr ? nullptr : profile->at(bci);
}

bool Parser::may_prune(uint64_t total_count) const {
  return profile_ != nullptr && total_count >= kFewestRunsToPrune && may_guess(TrapReason::Unreached) &&
         count_traps(method_, TrapReason::Unreached) < kMostFailedPrunings;
}

}  // namespace kiln::c1
