// Which locals may still be read. Only those get phis, and only those are kept alive for deoptimisation.
#include <ranges>

#include "c1/builder/bytecode_flow.h"

namespace kiln::c1 {

using classfile::Instruction;

LocalAccess local_access(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode();
  const auto typed = [&](char letter, bool reads) {
    const BasicType type = basic_type_of(letter);
    return LocalAccess{instruction.local() + slot_count(type) - 1, type_of(type), reads, !reads};
  };
  if (opcode >= Opcode::iload && opcode <= Opcode::aload_3) return typed(info(opcode).effect.back(), true);
  if (opcode >= Opcode::istore && opcode <= Opcode::astore_3) return typed(info(opcode).effect.front(), false);
  if (opcode == Opcode::iinc) return {instruction.local(), Type::Int, true, true};
  if (opcode == Opcode::ret) return {instruction.local(), Type::Void, true, false};
  return {};
}

void find_live_locals(Arena& arena, const classfile::Code& code, BytecodeFlow& flow) {
  const auto new_set = [&] { return BitSet(arena, code.max_locals); };
  const std::span<BitSet> written = arena.make_array<BitSet>(flow.blocks.size());
  for (FlowBlock* block : flow.blocks) {
    block->live_in = new_set();
    block->live_out = new_set();
    block->live_in_handlers = new_set();
    BitSet& writes = written[block->order] = new_set();
    for_each_instruction(code, *block, [&](const Instruction& instruction) {
      const LocalAccess access = local_access(instruction);
      if (access.reads && !writes.contains(access.slot)) block->live_in.add(access.slot);
      if (access.writes) writes.add(access.slot);
    });
  }
  BitSet passing = new_set();
  for (bool changed = true; std::exchange(changed, false);) {
    for (FlowBlock* block : flow.blocks | std::views::reverse) {
      for (const FlowBlock* successor : block->successors) block->live_out.add_all(successor->live_in);
      for (const FlowBlock::Catch& each : block->catches) block->live_in_handlers.add_all(each.handler->live_in);
      passing.assign(block->live_out);
      passing.remove_all(written[block->order]);
      passing.add_all(block->live_in_handlers);
      changed |= block->live_in.add_all(passing);
    }
    if (!flow.has_loops && code.handlers.empty()) break;
  }
}

Type type_at_entry(const classfile::Code& code, const BytecodeFlow& flow, int slot) {
  std::vector<bool> is_seen(flow.blocks.size());
  std::vector<const FlowBlock*> work{flow.blocks.front()};
  while (!work.empty()) {
    const FlowBlock* block = work.back();
    work.pop_back();
    if (is_seen[block->order] || !block->live_in.contains(slot)) continue;
    is_seen[block->order] = true;
    LocalAccess first;
    for_each_instruction(code, *block, [&](const Instruction& instruction) {
      const LocalAccess access = local_access(instruction);
      if (access.slot == slot && !first.reads && !first.writes) first = access;
    });
    if (first.reads) return first.type;
    if (!first.writes) work.insert(work.end(), block->successors.begin(), block->successors.end());
    for (const FlowBlock::Catch& each : block->catches) work.push_back(each.handler);
  }
  return Type::Void;
}

}  // namespace kiln::c1
