#include "c1/x64/selector.h"

#include <algorithm>
#include <ranges>

#include "base/check.h"

namespace kiln::c1 {
namespace {

bool has_effect(const Node& node) {
  return node.has(kKept) || node.has(kSafepoint) || node.has(kEnds) || (node.is(Op::Load) && node.place.is_ordered);
}

}  // namespace

lir::Type lir_type_of(Type type) {
  switch (type) {
    case Type::Long:
      return lir::Type::Long;
    case Type::Float:
      return lir::Type::Float;
    case Type::Double:
      return lir::Type::Double;
    case Type::Reference:
      return lir::Type::Reference;
    default:
      return lir::Type::Int;
  }
}

Selection select_instructions(Graph& graph) { return Selector(graph).run(); }

Selector::Selector(Graph& graph)
    : graph_(graph),
      selection_{lir::Code(graph.arena), std::vector<lir::VReg>(graph.node_count())},
      facts_(survey(graph)),
      blocks_(create_blocks(graph, selection_.code)),
      last_stop_(graph.node_count()) {
  selection_.code.instructions.reserve(graph.node_count());
}

Selection Selector::run() && {
  lir::Code& code = selection_.code;
  std::vector<const Block*> sources(blocks_.size());
  for (const Block* block : graph_.blocks) sources[blocks_[block->index]->index] = block;
  for (const Block* block : sources | std::views::reverse) select_block(*block);
  std::ranges::reverse(code.instructions);
  for (uint32_t first = 0; lir::Block * block : code.blocks) block->first = std::exchange(first, first + block->count);
  return std::move(selection_);
}

void Selector::select_block(const Block& block) {
  const size_t first = selection_.code.instructions.size();
  select(*block.end);
  for (const Node* node : block.nodes | std::views::reverse) {
    if (node != covered_check_ && !node->is(Op::Parameter) && (is_needed(node) || has_effect(*node))) {
      select(*node);
    }
  }
  if (&block == graph_.entry()) select_parameters();
  lir::Block& target = *blocks_[block.index];
  for (const Node* phi : block.phis) target.phis.push_back({value_of(phi)});
  target.count = selection_.code.instructions.size() - first;
}

// The whole list is backwards until the end, so each node's own instructions are turned round.
void Selector::select(const Node& node) {
  std::vector<lir::Instruction>& instructions = selection_.code.instructions;
  const auto first = static_cast<ptrdiff_t>(instructions.size());
  node_ = &node;
  if (node.is(Op::Jump)) {
    select_jump();
  } else {
    KILN_CHECK(select_memory(*this, node) || select_control(*this, node) || select_call(*this, node) ||
               select_profiling(*this, node) || select_floating(*this, node) || select_integer(*this, node));
  }
  std::reverse(instructions.begin() + first, instructions.end());
}

void Selector::select_jump() {
  const Block& block = *node_->block;
  const Block& target = *block.successors[0];
  if (!target.phis.empty()) {
    const size_t position = target.predecessor_index(&block);
    const std::span<Operand> arguments = graph_.arena.make_array<Operand>(target.phis.size());
    std::ranges::transform(target.phis, arguments.begin(), [&](Node* phi) {
      return facts(phi).stays_narrow ? compressed(phi->input(position)) : movable(phi->input(position));
    });
    blocks_[block.index]->successors[0]->arguments = arguments;
  }
  append("jump", {}, nullptr);
}

// All register arguments are taken at once, before any other instruction can overwrite one.
void Selector::select_parameters() {
  const int slot_count = graph_.request.osr_bci ? 1 : graph_.request.method->argument_slots;
  std::vector<Operand> in_registers;
  for (const Node* node : graph_.entry()->nodes) {
    if (!node->is(Op::Parameter) || !is_needed(node)) continue;
    node_ = node;
    if (node->bits < kRegisterArgumentSlots) {
      in_registers.push_back(foreign_result(number_of(x64::kArguments[node->bits])));
      continue;
    }
    require_frame();
    const int bytes = size_of(lir_type_of(node->type));
    const Mem home = x86::ptr(x86::rbp, static_cast<int32_t>(sizeof(Slot) * (2 + slot_count - 1 - node->bits)), bytes);
    add("parameter", {result()}, [=](Emitter& e) {
      is_floating(node->type) ? e.copy_floating(e.operand(0), home, bytes) : e.copy(e.operand(0), home);
    });
  }
  append("parameters", in_registers, nullptr);
}

lir::Instruction& Selector::append(std::string_view name, std::span<const Operand> operands,
                                   const Generator* generator) {
  lir::Instruction& instruction = selection_.code.instructions.emplace_back(lir::Instruction{
      .name = name, .operands = graph_.arena.copy(operands), .origin = node_->id, .generator = generator});
  for (const Operand& operand : operands) {
    if (operand.is_fixed() && !operand.is_input()) instruction.clobbers |= lir::mask_of(operand.fixed);
  }
  return instruction;
}

lir::Instruction& Selector::add(std::string_view name, InstId id, std::initializer_list<Operand> operands) {
  return add(name, operands, [id](Emitter& e) {
    std::array<asmjit::Operand, 3> machine;
    for (size_t index = 0; index < e.operand_count(); ++index) machine[index] = e.operand(index);
    e.stand_in_for_null_check();
    e.emitOpArray(id, machine.data(), e.operand_count());
  });
}

lir::VReg Selector::value_of(const Node* node) {
  lir::VReg& value = selection_.values[node->id];
  if (!value) value = new_value(facts(node).stays_narrow ? lir::Type::Narrow : lir_type_of(node->type));
  return value;
}

Operand Selector::foreign_result(lir::Register reg) {
  Operand operand = fixed(result(), reg);
  operand.always_moves = node_->type == Type::Int && facts(node_).may_index;
  return operand;
}

Operand Selector::constant_of(const Node* node) {
  if (node->type == Type::Reference && node->bits != 0) selection_.objects.push_back(node->pointer<Object>());
  return constant(lir_type_of(node->type), node->bits);
}

// Constants and expanded references are made anew for each use: that is cheaper than keeping a register for them.
Operand Selector::in_register(const Node* node) {
  if (node->is_constant()) return constant_in_register(lir_type_of(node->type), constant_of(node).constant);
  if (!facts(node).stays_narrow) return input(value_of(node));
  const lir::VReg value = new_value(lir::Type::Reference);
  add("expand", Inst::kIdLea, {output(value), lir::address({}, 0, value_of(node), kReferenceShift)});
  return input(value);
}

Operand Selector::constant_in_register(lir::Type type, int64_t bits) {
  const lir::VReg value = new_value(type);
  add("constant", {output(value), constant(type, bits)},
      [=](Emitter& e) { e.load_constant(e.operand(0), bits, size_of(type)); });
  return input(value);
}

Operand Selector::register_or_constant(const Node* node) {
  return is_immediate(node) || (node->is_constant() && is_floating(node->type)) ? constant_of(node) : in_register(node);
}

Operand Selector::register_or_memory(const Node* node) {
  if (can_fold_load(node)) return address_of_access(*node);
  if (can_cover(node, Op::Convert) && node->type == Type::Int && node->input(0)->type == Type::Long) {
    return sized(anywhere(in_register(node->input(0))), 4);  // every user writes its result with a 32-bit operation
  }
  return node->is_constant() && is_floating(node->type) ? constant_of(node) : anywhere(in_register(node));
}

Operand Selector::any_operand(const Node* node) {
  return is_immediate(node) ? constant_of(node) : register_or_memory(node);
}

Operand Selector::movable(const Node* node) {
  return node->is_constant() ? constant_of(node) : anywhere(in_register(node));
}

Operand Selector::compressed(const Node* reference) {
  if (reference->is_constant()) {
    return constant(lir::Type::Narrow, static_cast<int32_t>(constant_of(reference).constant >> kReferenceShift));
  }
  if (facts(reference).stays_narrow) return input(value_of(reference));
  const lir::VReg narrow = new_value(lir::Type::Narrow);
  add("compress", {output(narrow), in_register(reference)}, [](Emitter& e) {
    if (cpu().has_avx2) return static_cast<void>(e.rorx(e.wide(0), e.wide(1), kReferenceShift));
    e.copy(e.wide(0), e.wide(1));
    e.shr(e.wide(0), kReferenceShift);
  });
  return input(narrow);
}

Operand Selector::address_of_access(const Node& access) {
  const Node* base = access.input(0);
  const Node* index = access.has_place() ? access.input(1) : nullptr;
  int64_t offset = index != nullptr ? access.place.offset : access.is(Op::ArrayLength) ? Array::kLengthOffset : 0;
  const int shift = index != nullptr ? access.place.scale : 0;
  const auto absorb = [&](int64_t amount, int scale) {
    const bool fits = fits_immediate(amount) && fits_immediate(offset + (amount << scale));
    if (fits) offset += amount << scale;
    return fits;
  };
  if (facts(&access).can_split_index && absorb(index->input(1)->bits, shift)) index = index->input(0);
  if (index != nullptr && index->is_constant() && index->bits >= 0 && absorb(index->bits, shift)) index = nullptr;

  const lir::VReg scaled = index != nullptr ? in_register(index).use.value : lir::VReg{};
  Operand address = lir::address({}, 0, scaled, shift);
  if (facts(base).stays_narrow && index == nullptr) {
    address = lir::address({}, 0, value_of(base), kReferenceShift);
  } else if (!base->is_constant() || !absorb(constant_of(base).constant, 0)) {
    address.use.value = in_register(base).use.value;
  }
  address.constant = offset;
  return sized(address, access.has_place() ? byte_size(access.place.stored) : 4);
}

bool Selector::can_cover(const Node* node, Op op) const {
  return node->is(op) && facts(node).uses == 1 && node->block == node_->block;
}

bool Selector::can_fold_load(const Node* node, int bytes) const {
  if (facts(node).null_check != nullptr) return false;
  if (can_cover(node, Op::ArrayLength)) return bytes == 0;
  return can_cover(node, Op::Load) && !node->place.is_ordered && node->type != Type::Reference &&
         byte_size(node->place.stored) == (bytes != 0 ? bytes : size_of(lir_type_of(node->type))) &&
         facts(node).memory_epoch == facts(node_).memory_epoch;
}

void Selector::add_safepoint(lir::Instruction& instruction) {
  require_frame();
  add_stop(instruction, *node_, false);
}

void Selector::take_over_null_check(lir::Instruction& instruction) {
  if (facts(node_).null_check == nullptr) return;
  covered_check_ = facts(node_).null_check;
  add_stop(instruction, *covered_check_, true);
}

void Selector::add_stop(lir::Instruction& instruction, const Node& node, bool precedes_outputs) {
  stop_ = &node;
  state_values_.clear();
  for (const State* state = node.state; state != nullptr; state = state->caller) collect_state_values(state->values);
  Arena& arena = graph_.arena;
  instruction.stop = arena.make<NodeStop>(lir::Stop{precedes_outputs, arena.copy(state_values_)}, &node);
}

void Selector::collect_state_values(std::span<Node* const> values) {
  for (const Node* value : values) {
    if (value == nullptr || value->is_constant() || std::exchange(last_stop_[value->id], stop_) == stop_) continue;
    value->is(Op::Virtual) ? collect_state_values(value->inputs) : state_values_.push_back({value_of(value)});
  }
}

}  // namespace kiln::c1
