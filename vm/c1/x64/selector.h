// Instruction selection: covers the HIR with x86 instructions.
//
// It walks the nodes backwards, so it meets every use of a value before the value. A node gets code only if it has an
// effect or some instruction has asked for its register. To fold a node into a memory operand, an address or a
// comparison, its user simply does not ask.
//
// Each select_*.cpp covers one family. A rule states its operands for the register allocator and, beside them, the
// generator that later writes the machine code.
#pragma once

#include <optional>

#include "c1/lir/operands.h"
#include "c1/x64/emitter.h"
#include "c1/x64/survey.h"

namespace kiln::c1 {

using lir::Operand;

lir::Type lir_type_of(Type type);

class Selector {
 public:
  explicit Selector(Graph& graph);

  Selection run() &&;

  // A node as an input, from the most demanding form to the least.
  Operand in_register(const Node* node);
  Operand register_or_constant(const Node* node);  // an immediate, or a floating constant in memory
  Operand register_or_memory(const Node* node);    // a spill slot too, or the node's own address if it is a load
  Operand any_operand(const Node* node);           // all of those
  Operand movable(const Node* node);               // for a move: any place, or any constant
  Operand in_fixed(const Node* node, const auto& reg) { return fixed(movable(node), number_of(reg)); }
  Operand constant_in_register(lir::Type type, int64_t bits);
  Operand compressed(const Node* reference);  // its 32-bit form, in a register or as an immediate

  // The current node's value, and a register for the instruction's own use.
  Operand result() { return output(value_of(node_)); }
  Operand early_result() { return early_output(value_of(node_)); }
  // The same, if other code leaves it in `reg`. Unlike ours, that code may leave bits above an int; a move clears them.
  Operand foreign_result(lir::Register reg);
  Operand temporary(lir::Type type = lir::Type::Long) { return lir::temporary(new_value(type)); }
  lir::VReg new_value(lir::Type type) { return selection_.code.new_value(type); }

  // The memory that a node with a place, a ClassOf or an ArrayLength touches.
  Operand address_of_access(const Node& access);

  const NodeFacts& facts(const Node* node) const { return facts_[node->id]; }
  bool is_needed(const Node* node) const { return static_cast<bool>(selection_.values[node->id]); }
  // Whether `node` is an `op` in the current block that nothing but its one user needs.
  bool can_cover(const Node* node, Op op) const;
  // Whether `node` is a load that the current node can do in its stead: of `bytes`, or else of its type's size.
  bool can_fold_load(const Node* node, int bytes = 0) const;
  bool is_immediate(const Node* node) const {
    return node->is_constant() && !is_floating(node->type) && fits_immediate(node->bits);
  }

  // Appends an instruction to those of the current node. The reference is good until the next one.
  template <typename Function>
  lir::Instruction& add(std::string_view name, std::span<const Operand> operands, Function generate) {
    return append(name, operands, Generator::make(graph_.arena, generate));
  }
  template <typename Function>
  lir::Instruction& add(std::string_view name, std::initializer_list<Operand> operands, Function generate) {
    return add(name, std::span(operands), generate);
  }
  // One machine instruction with just these operands.
  lir::Instruction& add(std::string_view name, InstId id, std::initializer_list<Operand> operands);

  // Lets the instruction stop at the current node's state: in a call that comes back, or in a trap.
  void add_safepoint(lir::Instruction& instruction);
  void add_trap(lir::Instruction& instruction) { add_stop(instruction, *node_, true); }
  // If the current node can stand in for a null check, this instruction does so.
  void take_over_null_check(lir::Instruction& instruction);

  void reserve_outgoing_slots(int count) { selection_.outgoing_slots = std::max(selection_.outgoing_slots, count); }
  void require_frame() { selection_.needs_frame = true; }

 private:
  void select_block(const Block& block);
  void select(const Node& node);
  void select_jump();
  void select_parameters();
  lir::Instruction& append(std::string_view name, std::span<const Operand> operands, const Generator* generator);
  lir::VReg value_of(const Node* node);
  Operand constant_of(const Node* node);
  void add_stop(lir::Instruction& instruction, const Node& node, bool precedes_outputs);
  void collect_state_values(std::span<Node* const> values);

  Graph& graph_;
  Selection selection_;
  std::vector<NodeFacts> facts_;
  std::vector<lir::Block*> blocks_;  // by the index of the HIR block
  const Node* node_ = nullptr;
  const Node* covered_check_ = nullptr;
  std::vector<lir::Use> state_values_;
  std::vector<const Node*> last_stop_;  // by node id: the last node whose state was found to hold it
  const Node* stop_ = nullptr;
};

// The families. Each returns whether the node is one of its own.
bool select_integer(Selector& s, const Node& node);
bool select_floating(Selector& s, const Node& node);
bool select_memory(Selector& s, const Node& node);
bool select_call(Selector& s, const Node& node);
bool select_profiling(Selector& s, const Node& node);
bool select_control(Selector& s, const Node& node);

void select_vector_loop(Selector& s, const Node& node);

}  // namespace kiln::c1
