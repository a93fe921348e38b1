// Keeping dead references out of C++ frames, where the collector takes any word for a root
// (runtime/execution/stack_roots.h).
#pragma once

#include "x64/macro_assembler.h"

namespace kiln::x64 {

// Before a call from Java code into C++, which would save these registers in its frames.
void clear_dead_registers(MacroAssembler& masm);

// Before a call in which the thread may linger: zeroes the stretch of stack that the C++ frames will take.
// Overwrites rax, rcx and rdi.
void wipe_free_stack(MacroAssembler& masm, const asmjit::Operand& bytes);

// After a call: zeroes what collections have scanned below the stack pointer. Overwrites rdi and rsi.
void wipe_scanned_stack(MacroAssembler& masm);

}  // namespace kiln::x64
