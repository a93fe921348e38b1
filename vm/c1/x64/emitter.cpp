#include "c1/x64/emitter.h"

#include <algorithm>

#include "base/events.h"
#include "base/text.h"
#include "c1/hir/uses.h"
#include "c1/lir/events.h"

namespace kiln::c1 {
namespace {

// The word below the saved frame pointer belongs to the runtime.
constexpr int kReservedWords = 1;

int32_t frame_index_of(lir::Place slot) { return -(kReservedWords + 1 + static_cast<int32_t>(slot.index)); }

Location locate(lir::Place place) {
  if (place.is_slot()) return Location{.kind = Location::Kind::Stack, .index = frame_index_of(place)};
  if (place.index < kFirstXmm)
    return Location{.kind = Location::Kind::Register, .index = static_cast<int32_t>(place.index)};
  return Location{.kind = Location::Kind::FloatRegister, .index = place.index - kFirstXmm};
}

}  // namespace

Result<CompiledCode, Declined> emit_machine_code(const Graph& graph, Selection& selection) {
  return Emitter(graph, selection).run();
}

Emitter::Emitter(const Graph& graph, Selection& selection)
    : graph_(graph),
      selection_(selection),
      arena_(selection.code.arena),
      layout_(lay_out(selection.code)),
      tables_(result_, selection.code, selection.values, locate),
      has_frame_(selection.needs_frame || selection.code.slot_count != 0),
      labels_(selection.code.blocks.size()) {
  result_.frame_bytes = sizeof(Slot) * (kReservedWords + selection.code.slot_count + selection.outgoing_slots);
  result_.objects = std::move(selection.objects);
  for (const lir::Block* block : layout_.order) labels_[block->index] = newLabel();
}

Result<CompiledCode, Declined> Emitter::run() {
  if (has_frame_) enter_frame();
  emit_blocks();
  for (size_t index = 0; index < deferred_.size(); ++index) {  // NOLINT(modernize-loop-convert): the list grows
    const Deferred path = deferred_[index];
    block_ = path.block;
    start_instruction(*path.instruction);
    bind(path.start);
    path.generator->generate(*this);
  }
  ud2();  // keeps the last return address within the code, and tells a disassembler where the data begins
  emit_data();
  finish_tables();
  const size_t stack = std::max<size_t>(result_.frame_bytes, tables_.largest_interpreted_frames());
  if (stack > x64::kLargestCompiledFrame) return Declined{concat("its frame would take ", stack, " bytes")};
  return std::move(result_);
}

void Emitter::start_instruction(const lir::Instruction& instruction) {
  instruction_ = &instruction;
  const auto index = static_cast<uint32_t>(&instruction - selection_.code.instructions.data());
  kiln::emit([&] { return InstructionStarted{graph_.request, index, offset()}; });
}

void Emitter::enter_frame() {
  push(x86::rbp);
  mov(x86::rbp, x86::rsp);
  sub(x86::rsp, result_.frame_bytes);
}

void Emitter::leave_frame() {
  if (!has_frame_) return;
  add(x86::rsp, result_.frame_bytes);
  pop(x86::rbp);
}

void Emitter::emit_blocks() {
  constexpr int kLoopAlignment = 32;
  const std::vector<bool> is_loop_top = find_loop_tops();
  for (size_t index = 0; index < layout_.order.size(); ++index) {
    block_ = layout_.order[index];
    next_block_ = index + 1 < layout_.order.size() ? layout_.order[index + 1] : nullptr;
    if (is_loop_top[block_->index]) align(asmjit::AlignMode::kCode, kLoopAlignment);
    emit_block(*block_);
  }
}

// The blocks that busy branches go back to. The CPU fetches aligned windows, so a loop that starts one spans fewer.
std::vector<bool> Emitter::find_loop_tops() const {
  constexpr float kLeastFrequency = 4;
  std::vector<bool> is_emitted(labels_.size()), is_top(labels_.size());
  if (graph_.request.level != Level::Optimized) return is_top;
  for (const lir::Block* block : layout_.order) {
    is_emitted[block->index] = true;
    for (const lir::Edge* edge : block->successors) {
      const lir::Block* target = layout_.stand_in[edge->to->index];
      const float frequency = std::min(block->frequency, edge->to->frequency);
      if (is_emitted[target->index] && frequency >= kLeastFrequency && frequency * 2 > target->frequency) {
        is_top[target->index] = true;
      }
    }
  }
  return is_top;
}

// No edge is critical, so its moves have a home at one of its ends.
void Emitter::emit_block(const lir::Block& block) {
  bind(labels_[block.index]);
  if (block.predecessors.size() == 1 && block.predecessors[0]->from->successors.size() > 1) {
    emit_moves(block.predecessors[0]->moves);
  }
  emit_instructions(block);
  if (block.successors.size() == 1) emit_moves(block.successors[0]->moves);
  if (has_ended_block_) return;
  is_worth_repeating(*target_of(0)) ? emit_instructions(*target_of(0)) : go_to(0);
}

void Emitter::emit_instructions(const lir::Block& block) {
  block_ = &block;
  has_ended_block_ = block.successors.empty();
  for (const lir::Instruction& instruction : selection_.code.instructions_of(block)) {
    start_instruction(instruction);
    emit_moves(instruction.before);
    if (instruction.generator != nullptr) instruction.generator->generate(*this);
    emit_moves(instruction.after);
  }
}

// A busy jump to a loop's short test gives way to a copy of the test.
bool Emitter::is_worth_repeating(const lir::Block& target) const {
  constexpr float kLeastShare = 0.01F;
  constexpr uint32_t kLongestTest = 3;  // instructions
  return graph_.request.level == Level::Optimized && block_->successors.size() == 1 && !falls_into(0) &&
         block_->frequency >= std::max(1.0F, kLeastShare * target.frequency) && target.is_loop_header &&
         target.count <= kLongestTest && selection_.code.instructions_of(target).back().name == "branch";
}

void Emitter::go_to(size_t index) {
  if (!falls_into(index)) jmp(successor(index));
  end_block();
}

Label Emitter::jump_table(std::span<const uint32_t> successors) {
  JumpTable& table = jump_tables_.emplace_back(newLabel());
  for (const uint32_t index : successors) table.targets.push_back(successor(index));
  return table.start;
}

Label Emitter::defer(const Generator* generator) {
  return deferred_.emplace_back(Deferred{newLabel(), generator, block_, instruction_}).start;
}

void Emitter::record_site() {
  const auto& stop = static_cast<const NodeStop&>(*instruction_->stop);
  if (!stop.precedes_outputs && block_->successors.size() == 2 && has_handler(stop.node))
    handlers_.emplace_back(result_.sites.size(), successor(1));
  tables_.add_site(stop, offset());
}

// A method that needs its frame only for traps makes it only then.
void Emitter::trap() {
  if (!has_frame_) enter_frame();
  call_outward(stubs.deoptimize);
  record_site();
}

Label Emitter::trap_path() {
  return out_of_line([](Emitter& e) { e.trap(); });
}

void Emitter::stand_in_for_null_check() {
  if (instruction_->stop != nullptr) null_checks_.emplace_back(offset(), trap_path());
}

Mem Emitter::constant_in_memory(uint64_t bits, int bytes) {
  if (bytes == 4) bits = uint64_t{static_cast<uint32_t>(bits)} * 0x1'0000'0001;
  const auto [entry, is_new] = constant_labels_.try_emplace(bits);
  if (is_new) entry->second = constants_.emplace_back(bits, newLabel()).second;
  return x86::ptr(entry->second);
}

void Emitter::emit_data() {
  if (!constants_.empty()) align(asmjit::AlignMode::kData, 16);
  for (const auto& [bits, label] : constants_) {
    bind(label);
    embedUInt64(bits, 2);
  }
  for (const JumpTable& table : jump_tables_) {
    align(asmjit::AlignMode::kData, sizeof(uint32_t));
    bind(table.start);
    for (const Label& target : table.targets) embedUInt32(offset_of(target) - offset_of(table.start));
  }
}

void Emitter::finish_tables() {
  for (const auto& [site, label] : handlers_) result_.sites[site].handler_offset = offset_of(label);
  for (const auto& [access, label] : null_checks_) result_.null_checks.push_back({access, offset_of(label)});
  result_.bytes.assign(bytes().begin(), bytes().end());
  result_.outward_branches = outward_branches();
  std::ranges::sort(result_.objects);
  result_.objects.erase(std::ranges::unique(result_.objects).begin(), result_.objects.end());
}

asmjit::Operand Emitter::operand_in(lir::Place place, int bytes) const {
  if (place.is_slot()) return x86::ptr(x86::rbp, frame_index_of(place) * int32_t{sizeof(Slot)}, bytes);
  if (place.index >= kFirstXmm) return x86::xmm(place.index - kFirstXmm);
  return resized(x86::gpq(place.index), bytes);
}

asmjit::Operand Emitter::operand(size_t index) {
  const lir::Operand& operand = instruction_->operands[index];
  if (operand.is_address()) {
    const auto displacement = static_cast<int32_t>(operand.constant);
    Mem address = operand.use.value ? x86::ptr(x86::gpq(operand.use.place.index), displacement, operand.size)
                                    : absolute(static_cast<uintptr_t>(operand.constant), operand.size);
    if (operand.index.value) address.setIndex(x86::gpq(operand.index.place.index), operand.shift);
    return address;
  }
  const int bytes = operand.size != 0 ? operand.size : size_of(operand.type());
  if (operand.use.place.kind != lir::Place::Kind::Constant) return operand_in(operand.use.place, bytes);
  if (is_floating(operand.type())) return constant_in_memory(operand.constant, bytes);
  return Imm(operand.constant);
}

}  // namespace kiln::c1
