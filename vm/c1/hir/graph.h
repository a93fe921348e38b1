// The HIR: a control-flow graph of blocks in SSA form (Cytron et al. 1991), with all inlined methods in it.
// Everything lives in one arena, which is freed with the compilation.
//
// Between passes, and so for the back end, these hold (hir/validator.cpp checks them):
//   - `blocks` lists the reachable blocks in reverse postorder, each loop in one run that starts with its header.
//   - A block with several successors is the only predecessor of each, and those have no phis. So no edge is critical,
//     and many blocks are empty.
//   - A loop's header has the block that enters the loop as its first predecessor; all others jump back.
//   - A cycle with several entries is not a Loop. Then `is_irreducible` is set, and its edges back lead to plain
//   blocks.
//   - Each value dominates its uses, those in states too. Constants and Virtuals are in no block.
//   - Dominators, loops and frequencies are up to date, and no input has a replacement.
#pragma once

#include <initializer_list>
#include <memory_resource>
#include <unordered_map>
#include <vector>

#include "base/arena.h"
#include "c1/hir/node.h"
#include "runtime/code/compiler.h"

namespace kiln::c1 {

template <typename T>
using List = std::pmr::vector<T>;

struct Loop {
  Block* preheader() const;
  bool contains(const Block* block) const;  // false for null, the block of a constant

  Block* header = nullptr;
  Loop* parent = nullptr;
  uint32_t end = 0;  // the index after its last block
  int depth = 1;
  bool is_innermost = true;
};

struct Block {
  explicit Block(Arena& arena) : phis(&arena), nodes(&arena), predecessors(&arena), successors(&arena) {}

  bool is_loop_header() const { return loop != nullptr && loop->header == this; }
  int loop_depth() const { return loop == nullptr ? 0 : loop->depth; }
  bool dominates(const Block* other) const;
  size_t predecessor_index(const Block* predecessor) const;

  void append(Node* node) {
    node->block = this;
    nodes.push_back(node);
  }
  void set_dominator(Block* block);
  void remove_predecessor(size_t position);  // and that input of each phi

  // Visits the phis, the other nodes and the end, in this order.
  void for_each_node(const auto& visit) const {
    for (Node* phi : phis) visit(phi);
    for (Node* node : nodes) visit(node);
    visit(end);
  }

  List<Node*> phis;
  List<Node*> nodes;
  Node* end = nullptr;
  List<Block*> predecessors, successors;

  uint32_t id = 0;        // for good; below Graph::block_count()
  uint32_t index = 0;     // in Graph::blocks
  Loop* loop = nullptr;   // the innermost one that it is in
  float probability = 1;  // that its predecessor goes here, if that has a choice
  float frequency = 1;    // runs for each run of the entry block

  Block* dominator = nullptr;      // the immediate one
  Block* far_dominator = nullptr;  // a short cut up the tree, so that a climb takes logarithmic time (Myers 1983)
  uint32_t dominator_depth = 0;
};

Block* common_dominator(Block* first, Block* second);

inline Block* Loop::preheader() const { return header->predecessors.front(); }
inline bool Loop::contains(const Block* block) const {
  return block != nullptr && block->index >= header->index && block->index < end;
}

class Graph {
 public:
  explicit Graph(const CompileRequest& compile_request) : request(compile_request) {}

  Block* entry() const { return blocks.front(); }
  uint32_t node_count() const { return node_count_; }
  uint32_t block_count() const { return block_count_; }

  // These are in no block, or in no list of blocks, until the caller puts them there.
  Node* new_node(Op op, Type type, std::span<Node* const> inputs);
  Node* new_node(Op op, Type type, std::initializer_list<Node*> inputs = {}) {
    return new_node(op, type, std::span(inputs.begin(), inputs.size()));
  }
  Node* clone(const Node& node);  // with inputs of its own, and the same state
  Block* new_block();
  Node* new_phi(Block* block, Type type, std::span<Node* const> inputs);
  void add_input(Node* phi, Node* input);
  void end_block(Block* block, Node* end, std::initializer_list<Block*> successors = {});
  void jump(Block* from, Block* to) { end_block(from, new_node(Op::Jump, Type::Void), {to}); }

  // Equal constants are one node.
  Node* constant(Type type, int64_t bits);
  Node* constant_from_slot(Type type, Slot slot);
  Node* class_constant(const Class& klass);
  Node* int_constant(int32_t value) { return constant(Type::Int, value); }
  Node* long_constant(int64_t value) { return constant(Type::Long, value); }
  Node* pointer_constant(const void* pointer) { return long_constant(static_cast<int64_t>(address_of(pointer))); }
  Node* object_constant(const Object* object) {
    return constant(Type::Reference, static_cast<int64_t>(address_of(object)));
  }

  // Says that the code depends on the class's metadata, so it must not outlive the class.
  void refer_to(const Class& klass);

  // A number that no State::mark holds yet, for walks that visit each state once.
  uint32_t new_mark() { return ++mark_; }

  // Makes every input and state skip the nodes that have a replacement, and drops those from their blocks.
  void apply_replacements();
  // After edges have changed: drops unreachable blocks, and finds order, dominators, loops and frequencies afresh.
  void analyze_control_flow();

  Arena arena;
  const CompileRequest& request;
  List<Block*> blocks{&arena};
  List<Loop*> loops{&arena};  // each before those that it contains
  bool is_irreducible = false;
  std::vector<Assumption> assumptions;  // for CompiledCode
  std::vector<Object*> mirrors;         // the same: see refer_to()

 private:
  std::array<std::pmr::unordered_map<int64_t, Node*>*, static_cast<size_t>(Type::Reference) + 1> constants_{};
  uint32_t node_count_ = 0;
  uint32_t block_count_ = 0;
  uint32_t mark_ = 0;
};

// The node that stands for `node` now.
inline Node* resolve(Node* node) {
  while (node->replacement != nullptr) node = node->replacement;
  return node;
}

}  // namespace kiln::c1
