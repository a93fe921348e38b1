// The template interpreter, level 0. It is machine code, generated at start-up from one template per bytecode
// (interpreter/x64). Each template ends by jumping straight to the next instruction's, through a dispatch table.
//
// - The top of the operand stack is cached in a register. There is a table for each state of the cache.
// - It runs a copy of each method's bytecode, the quick code. An instruction that refers to the constant pool is linked
//   when it first runs, and then rewritten to a quick form that needs no more checks (interpreter/quickening.h).
// - Frames lie on the native stack (runtime/execution/frame.h), and calls follow the convention of compiled code.
// - It counts calls and backward jumps for the tiering policy, and moves hot loops into compiled code.
#pragma once

namespace kiln::interpreter {

// Fills in the interpreter's part of `stubs`. The other stubs must exist.
void generate();

}  // namespace kiln::interpreter
