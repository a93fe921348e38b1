// The template interpreter, level 0. It is machine code, generated at start-up from one template per bytecode
// (interpreter/x64). Each template ends by jumping straight to the next instruction's, through a dispatch table.
//
// - It runs quick code, a translation of each method's bytecode into cells of one size (translation.h, forms.h).
// - An instruction that refers to the constant pool is linked when it first runs, and rewritten (quickening.h).
// - Common sequences of instructions run as one (superinstructions.h).
// - The top of the operand stack is cached in a register. There is a dispatch table for each state of the cache.
// - Frames lie on the native stack (runtime/execution/frame.h), and calls follow the convention of compiled code.
// - It counts calls and backward jumps for the tiering policy, and moves hot loops into compiled code.
#pragma once

#include "base/events.h"
#include "interpreter/events.h"

namespace kiln::interpreter {

// Fills in the interpreter's part of `stubs`. The other stubs must exist.
void generate();

inline bool is_tracing() { return Listeners<InstructionInterpreted>::all != nullptr; }

}  // namespace kiln::interpreter
