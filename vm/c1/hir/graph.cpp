#include "c1/hir/graph.h"

#include <algorithm>

#include "c1/hir/states.h"
#include "c1/hir/uses.h"

namespace kiln::c1 {

namespace {

template <typename AnyBlock>
AnyBlock* climb_to_depth(AnyBlock* block, uint32_t depth) {
  while (block->dominator_depth > depth) {
    block = block->far_dominator->dominator_depth >= depth ? block->far_dominator : block->dominator;
  }
  return block;
}

}  // namespace

bool Block::dominates(const Block* other) const { return climb_to_depth(other, dominator_depth) == this; }

size_t Block::predecessor_index(const Block* predecessor) const {
  return std::ranges::find(predecessors, predecessor) - predecessors.begin();
}

void Block::set_dominator(Block* block) {
  dominator = block;
  dominator_depth = block->dominator_depth + 1;
  const Block* far = block->far_dominator;
  const bool jumps_are_equal =
      block->dominator_depth - far->dominator_depth == far->dominator_depth - far->far_dominator->dominator_depth;
  far_dominator = jumps_are_equal ? far->far_dominator : block;
}

void Block::remove_predecessor(size_t position) {
  predecessors.erase(predecessors.begin() + static_cast<ptrdiff_t>(position));
  for (Node* phi : phis) {
    std::ranges::copy(phi->inputs.subspan(position + 1), phi->inputs.subspan(position).begin());
    phi->inputs = phi->inputs.first(predecessors.size());
  }
}

Block* common_dominator(Block* first, Block* second) {
  first = climb_to_depth(first, second->dominator_depth);
  second = climb_to_depth(second, first->dominator_depth);
  while (first != second) {
    const bool is_far = first->far_dominator != second->far_dominator;
    first = is_far ? first->far_dominator : first->dominator;
    second = is_far ? second->far_dominator : second->dominator;
  }
  return first;
}

Node* Graph::new_node(Op op, Type type, std::span<Node* const> inputs) {
  Node* node = arena.make<Node>();
  node->op = op;
  node->type = type;
  node->id = node_count_++;
  if (!inputs.empty()) node->inputs = arena.copy(inputs);
  return node;
}

Node* Graph::clone(const Node& node) {
  Node* copy = arena.make<Node>(node);
  copy->id = node_count_++;
  copy->inputs = arena.copy(node.inputs);
  copy->block = nullptr;
  copy->replacement = nullptr;
  if (node.is(Op::Phi)) copy->bits = 0;
  return copy;
}

Block* Graph::new_block() {
  auto* block = arena.make<Block>(arena);
  block->id = block_count_++;
  block->far_dominator = block;
  return block;
}

Node* Graph::new_phi(Block* block, Type type, std::span<Node* const> inputs) {
  Node* phi = new_node(Op::Phi, type, inputs);
  phi->block = block;
  block->phis.push_back(phi);
  return phi;
}

// A phi that grows keeps its capacity in `bits`, so that many edges back take linear time.
void Graph::add_input(Node* phi, Node* input) {
  const size_t count = phi->inputs.size();
  Node** first = phi->inputs.data();
  if (static_cast<int64_t>(count) >= phi->bits) {
    phi->bits = static_cast<int64_t>(std::bit_ceil(count + 1));
    first = arena.make_array<Node*>(phi->bits).data();
    std::ranges::copy(phi->inputs, first);
  }
  first[count] = input;
  phi->inputs = {first, count + 1};
}

void Graph::end_block(Block* block, Node* end, std::initializer_list<Block*> successors) {
  end->block = block;
  block->end = end;
  block->successors.assign(successors);
  for (Block* successor : successors) successor->predecessors.push_back(block);
}

Node* Graph::constant(Type type, int64_t bits) {
  auto*& table = constants_[static_cast<size_t>(type)];
  if (table == nullptr) table = arena.make<std::pmr::unordered_map<int64_t, Node*>>(&arena);
  Node*& node = (*table)[bits];
  if (node != nullptr) return node;
  node = new_node(Op::Constant, type);
  node->bits = bits;
  if (type == Type::Reference && bits != 0) {
    node->stamp = {.klass = &node->pointer<Object>()->klass(), .is_exact = true, .is_non_null = true};
  }
  return node;
}

Node* Graph::constant_from_slot(Type type, Slot slot) {
  if (type == Type::Int) return int_constant(from_slot<int32_t>(slot));
  return constant(type, type == Type::Float ? from_slot<uint32_t>(slot) : from_slot<int64_t>(slot));
}

Node* Graph::class_constant(const Class& klass) {
  refer_to(klass);
  return pointer_constant(&klass);
}

void Graph::refer_to(const Class& klass) {
  if (klass.is_unloadable && std::ranges::count(mirrors, klass.mirror) == 0) mirrors.push_back(klass.mirror);
}

void Graph::apply_replacements() {
  const uint32_t mark = new_mark();
  const auto is_replaced = [](const Node* node) { return node->replacement != nullptr; };
  const auto update = [](Node*& value) { value = resolve(value); };
  for (Block* block : blocks) {
    std::erase_if(block->phis, is_replaced);
    std::erase_if(block->nodes, is_replaced);
    block->for_each_node([&](Node* node) {
      std::ranges::for_each(node->inputs, update);
      for_each_state_value(node->state, mark, update);
    });
  }
}

}  // namespace kiln::c1
