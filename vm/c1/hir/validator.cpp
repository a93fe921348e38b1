#include "c1/hir/validator.h"

#include <algorithm>
#include <ranges>

#include "base/bit_set.h"
#include "base/text.h"
#include "c1/hir/printer.h"
#include "c1/hir/states.h"
#include "c1/hir/uses.h"

namespace kiln::c1 {

namespace {

bool lists(const List<Block*>& blocks, const Block* block) { return std::ranges::find(blocks, block) != blocks.end(); }

bool has_fitting_types(const Node& node) {
  const auto are_of_its_type = [&](std::span<Node* const> inputs) {
    return std::ranges::all_of(inputs, [&](const Node* input) { return input->type == node.type; });
  };
  switch (node.op) {
    case Op::Branch:
    case Op::Guard:
    case Op::Select:
      return node.input(0)->type == node.input(1)->type && are_of_its_type(node.inputs.subspan(2));
    case Op::Shl:
    case Op::Shr:
    case Op::Ushr:
    case Op::RotateLeft:
      return node.input(0)->type == node.type && node.input(1)->type == Type::Int;
    default:
      const bool is_arithmetic = node.op >= Op::Add && node.op <= Op::Fma;
      return !(is_arithmetic || node.is(Op::Phi)) || are_of_its_type(node.inputs);
  }
}

class Validator {
 public:
  explicit Validator(const Graph& graph) : graph_(graph), positions_(graph.node_count()) {}

  std::optional<std::string> run() {
    uint32_t position = 0;
    for_each_node(graph_, [&](const Node* node) { positions_[node->id] = ++position; });
    for (const Block* block : graph_.blocks) check_edges(block);
    if (fault_) return fault_;
    find_dominators();
    for (const Block* block : graph_.blocks) {
      check_place_in_graph(block);
      block->for_each_node([&](Node* node) { check_node(block, node); });
    }
    return fault_;
  }

 private:
  void require(bool holds, const Block* block, const char* complaint) {
    if (!holds && !fault_) fault_ = concat('B', block->id, ": ", complaint);
  }
  void require(bool holds, const Node* node, const char* complaint) {
    if (!holds && !fault_) fault_ = concat(to_text(*node), ": ", complaint);
  }

  bool is_listed(const Block* block) const {
    return block->index < graph_.blocks.size() && graph_.blocks[block->index] == block;
  }

  void check_edges(const Block* block) {
    require(is_listed(block), block, "its index is wrong");
    require(block->predecessors.empty() == (block == graph_.entry()), block, "only the entry has no predecessor");
    for (const Block* from : block->predecessors) {
      require(is_listed(from) && lists(from->successors, block), block, "a predecessor does not lead here");
    }
    for (const Block* to : block->successors) {
      require(is_listed(to) && lists(to->predecessors, block), block, "a successor does not know it");
      require(block->successors.size() == 1 || (to->predecessors.size() == 1 && to->phis.empty()), block,
              "an edge from it is critical");
    }
  }

  // From the definition, so as not to share a fault with the algorithm that is being checked.
  void find_dominators() {
    const size_t count = graph_.blocks.size();
    for (size_t index = 0; index < count; ++index) non_dominators_.emplace_back(arena_, count);
    for (size_t index = 1; index < count; ++index) non_dominators_[0].add(index);
    BitSet merged(arena_, count);
    for (bool changed = true; std::exchange(changed, false);) {
      for (const Block* block : graph_.blocks | std::views::drop(1)) {
        merged.clear();
        for (const Block* from : block->predecessors) merged.add_all(non_dominators_[from->index]);
        merged.remove(block->index);
        changed |= non_dominators_[block->index].add_all(merged);
      }
    }
  }

  bool dominates(const Block* first, const Block* second) const {
    return !non_dominators_[second->index].contains(first->index);
  }

  void check_place_in_graph(const Block* block) {
    if (block != graph_.entry()) require(dominates(block->dominator, block), block, "its dominator is out of date");
    require(block->loop == nullptr || block->loop->contains(block), block, "it stands outside its loop");
    for (const Block* from : block->predecessors) {
      const bool may_jump_back = block->is_loop_header() && from != block->predecessors.front();
      require(graph_.is_irreducible || may_jump_back == (from->index >= block->index), block, "it is out of order");
    }
  }

  void check_use(const Node* user, const Node* value, const Block* where) {
    require(value->replacement == nullptr, user, "it uses a node that was replaced");
    if (value->is_constant()) return;
    require(positions_[value->id] != 0, user, "it uses a node that is in no block");
    if (fault_) return;
    const bool comes_first = user->is(Op::Phi) || value->block != where || positions_[value->id] < positions_[user->id];
    require(comes_first && dominates(value->block, where), user, "it uses a value that does not dominate it");
  }

  void check_node(const Block* block, Node* node) {
    const int count = node->is(Op::Phi) ? static_cast<int>(block->predecessors.size()) : info(node->op).input_count;
    require(node->block == block, node, "it names another block");
    require(count < 0 || count == std::ssize(node->inputs), node, "it has the wrong number of inputs");
    require(node->has(kEnds) == (node == block->end), node, "it stands in the wrong part of its block");
    require((node->state != nullptr) == (node->has(kSafepoint) || node->is(Op::Guard) || node->is(Op::Trap)), node,
            "it lacks a state, or has one in vain");
    require(!node->is(Op::Try) || (!block->nodes.empty() && block->nodes.back()->has(kSafepoint)), node,
            "nothing before it can throw");
    if (fault_) return;
    require(has_fitting_types(*node), node, "the types of its inputs do not fit");
    for (size_t index = 0; index < node->inputs.size(); ++index) {
      check_use(node, node->input(index), node->is(Op::Phi) ? block->predecessors[index] : block);
    }
    for (const State* state = node->state; state != nullptr; state = state->caller) {
      for (Node*& slot : state->values) for_each_real_value(slot, [&](Node* value) { check_use(node, value, block); });
    }
  }

  const Graph& graph_;
  Arena arena_;
  std::vector<uint32_t> positions_;  // by node; 0 for one that is in no block
  std::vector<BitSet> non_dominators_;
  std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> find_fault(const Graph& graph) { return Validator(graph).run(); }

}  // namespace kiln::c1
