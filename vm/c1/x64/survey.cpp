#include "c1/x64/survey.h"

#include <algorithm>

#include "c1/hir/states.h"
#include "c1/hir/uses.h"

namespace kiln::c1 {
namespace {

bool has_no_index(const Node& access) { return access.input(1)->is_constant(0); }

bool is_header_load(const Node& node) { return node.is(Op::ClassOf) || node.is(Op::ArrayLength); }
bool is_plain_access(const Node& node) { return node.is(Op::Load) || node.is(Op::Store); }

bool is_reference_load(const Node& node) { return node.is(Op::Load) && node.place.stored == BasicType::Reference; }

bool is_null_check(const Node& node) {
  return node.is(Op::Guard) && node.condition == Condition::NotEqual && node.input(0)->type == Type::Reference &&
         node.input(1)->is_constant(0) && !node.input(0)->is_constant();
}

// The first page is never mapped.
bool faults_if_null(const Node& node, const Node* object) {
  if (is_header_load(node)) return node.input(0) == object;
  return is_plain_access(node) && node.input(0) == object && has_no_index(node) &&
         static_cast<uint32_t>(node.place.offset) < kPageSize - sizeof(Slot);
}

// How many instructions it saves if input `index` of `user` comes narrow: 1, 0 or -1.
int gain_from_narrow(const Node& user, size_t index) {
  if (is_header_load(user)) return 0;
  if (is_plain_access(user) && index == 0) return has_no_index(user) && !user.place.needs_barrier ? 0 : -1;
  if (user.is(Op::Store)) return user.place.stored == BasicType::Reference ? 1 : -1;
  const bool compares = user.is(Op::Guard) || user.is(Op::Branch) || user.is(Op::Select);
  return compares && index < 2 && user.input(1 - index)->is_constant() ? 0 : -1;
}

bool may_use_as_index(const Node& user, size_t index) {
  return user.has_place() ? index == 1
                          : user.is(Op::Phi) || user.is(Op::Select) || user.is(Op::Switch) || user.is(Op::NewArray);
}

class Surveyor {
 public:
  explicit Surveyor(Graph& graph)
      : graph_(graph),
        mark_(graph.new_mark()),
        facts_(graph.node_count()),
        narrow_gains_(graph.node_count()),
        indexes_in_(graph.node_count()) {}

  std::vector<NodeFacts> run() && {
    for (const Block* block : graph_.blocks) {
      ++epoch_;
      pending_check_ = nullptr;
      block->for_each_node([&](const Node* node) { visit(*node); });
    }
    choose_narrow_references();
    return std::move(facts_);
  }

 private:
  void visit(const Node& node) {
    for (size_t index = 0; const Node* input : node.inputs) {
      ++facts_[input->id].uses;
      facts_[input->id].may_index |= may_use_as_index(node, index);
      if (input->type == Type::Reference && !node.is(Op::Phi)) {
        narrow_gains_[input->id] += node.block->frequency * static_cast<float>(gain_from_narrow(node, index));
      }
      ++index;
    }
    for_each_state_value(node.state, mark_, [&](const Node* value) { ++facts_[value->id].uses; });
    facts_[node.id].memory_epoch = epoch_;
    if (node.has(kWrites) || node.has(kSafepoint) || (node.is(Op::Load) && node.place.is_ordered)) ++epoch_;
    if (is_reference_load(node)) reference_loads_.push_back(&node);
    if (node.is(Op::Phi) && node.type == Type::Reference) reference_phis_.push_back(&node);
    if (node.has_place()) look_at_index(node);
    pair_null_check(node);
  }

  // Phis choose first, by their uses and by the form in which their inputs are made. Then the loads follow suit.
  void choose_narrow_references() {
    for (const Node* phi : reference_phis_) {
      float gain = narrow_gains_[phi->id];
      for (size_t index = 0; const Node* input : phi->inputs) {
        const float frequency = phi->block->predecessors[index++]->frequency;
        if (input->is_constant() || (input->is(Op::Phi) && input->block->index >= phi->block->index)) continue;
        gain += is_reference_load(*input) || facts_[input->id].stays_narrow ? frequency : -frequency;
      }
      facts_[phi->id].stays_narrow = gain > 0;
      for (size_t index = 0; const Node* input : phi->inputs) {
        narrow_gains_[input->id] += phi->block->predecessors[index++]->frequency * (gain > 0 ? 1.0F : -1.0F);
      }
    }
    for (const Node* load : reference_loads_) {
      facts_[load->id].stays_narrow = narrow_gains_[load->id] + load->block->frequency > 0;
    }
  }

  // An int index is not negative, but before a positive constant was added it may have been; unless it has served as
  // an index itself, as in an unrolled loop.
  void look_at_index(const Node& access) {
    const Node* index = access.input(1);
    if (index->is(Op::Add) && index->input(1)->is_constant()) {
      const Block* proof = indexes_in_[index->input(0)->id];
      facts_[access.id].can_split_index = index->type == Type::Long || index->input(1)->bits < 0 ||
                                          (proof != nullptr && proof->dominates(access.block));
      facts_[index->input(0)->id].may_index = true;
    }
    const Block*& proof = indexes_in_[index->id];
    if (proof == nullptr || !proof->dominates(access.block)) proof = access.block;
  }

  // A check can wait for the access while nothing between them has an effect or relies on the check.
  void pair_null_check(const Node& node) {
    if (pending_check_ != nullptr) {
      const Node* object = pending_check_->input(0);
      if (faults_if_null(node, object)) facts_[node.id].null_check = pending_check_;
      if (node.has(kKept) || node.has(kSafepoint) || std::ranges::count(node.inputs, object) != 0)
        pending_check_ = nullptr;
    }
    if (is_null_check(node)) pending_check_ = &node;
  }

  Graph& graph_;
  uint32_t mark_;
  std::vector<NodeFacts> facts_;
  std::vector<float> narrow_gains_;
  std::vector<const Block*> indexes_in_;  // by node: a block that has used it as an index
  std::vector<const Node*> reference_loads_, reference_phis_;
  uint32_t epoch_ = 0;
  const Node* pending_check_ = nullptr;
};

}  // namespace

std::vector<NodeFacts> survey(Graph& graph) { return Surveyor(graph).run(); }

}  // namespace kiln::c1
