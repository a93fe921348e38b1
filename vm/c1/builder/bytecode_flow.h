// The basic blocks of one method's bytecode, with their order, their loops and their live locals.
//
// One stretch of bytecode may appear as several blocks, so that the graph builder needs no special cases:
//   - a subroutine (jsr) has a copy for each caller, in which `ret` is a jump;
//   - for OSR into an inner loop, the rest of the current turn of each outer loop is a copy. The loops that follow
//     then have one entry each and nest as in the source.
#pragma once

#include <optional>

#include "base/bit_set.h"
#include "c1/hir/graph.h"
#include "classfile/instruction.h"

namespace kiln::c1 {

struct FlowBlock {
  struct Catch {
    PoolIndex type;
    FlowBlock* handler;
  };

  explicit FlowBlock(Arena& arena) : successors(&arena), catches(&arena), predecessors(&arena) {}

  Bci start = 0;
  Bci last = 0;                 // its last instruction
  List<FlowBlock*> successors;  // in the order of Instruction::for_each_successor(); for `ret`, where it returns to
  List<Catch> catches;          // the handlers that cover it, in their order
  List<FlowBlock*> predecessors;
  bool may_throw = false;

  uint32_t order = 0;  // in reverse postorder
  int loop_depth = 0;
  bool is_loop_header = false;
  BitSet assigned_in_loop;  // of a header: the locals that may be different at its next turn
  BitSet live_in, live_out;
  BitSet live_in_handlers;  // live throughout
};

struct BytecodeFlow {
  explicit BytecodeFlow(Arena& arena) : blocks(&arena) {}

  List<FlowBlock*> blocks;  // by order; the first is the entry
  bool has_loops = false;
  bool is_irreducible = false;
  bool has_subroutines = false;
  bool has_choices = false;  // a branch or a switch
};

Result<BytecodeFlow*, Declined> analyze_flow(Arena& arena, const classfile::Code& code, std::optional<Bci> osr_bci);

// What an instruction does with a local. A long or double counts by its second slot.
struct LocalAccess {
  int slot = 0;
  Type type = Type::Void;
  bool reads = false;
  bool writes = false;
};
LocalAccess local_access(const classfile::Instruction& instruction);

// Fills in the blocks' sets of live locals.
void find_live_locals(Arena& arena, const classfile::Code& code, BytecodeFlow& flow);

// The type of a local that is live at the entry, as its next reader tells. Void for a return address.
Type type_at_entry(const classfile::Code& code, const BytecodeFlow& flow, int slot);

void for_each_instruction(const classfile::Code& code, const FlowBlock& block, const auto& visit) {
  for (Bci bci = block.start; bci <= block.last;) {
    const classfile::Instruction instruction(code.bytecode, bci);
    bci = instruction.next();
    visit(instruction);
  }
}

}  // namespace kiln::c1
