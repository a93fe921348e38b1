// Keeping dead references out of C++ frames, where the collector takes any word for a root
// (runtime/execution/stack_roots.h).
#pragma once

#include "x64/macro_assembler.h"

namespace kiln::x64 {

// How far C++ frames reach before they wait or call Java code. The deepest that were measured take 1.7 KB in a
// runtime call, and 3.2 KB in a native method.
inline constexpr int32_t kRuntimeCallDepth = 2 * kKB;
inline constexpr int32_t kNativeCallDepth = 6 * kKB;

// Before a call from Java code into C++, which would save these registers in its frames.
void clear_dead_registers(MacroAssembler& masm);

// Before a call in which the thread may linger: zeroes the stretch of stack that the C++ frames will take.
// Overwrites rax, rcx and rdi.
void wipe_free_stack(MacroAssembler& masm, int32_t bytes);

// After a call: zeroes what collections have scanned below the stack pointer. Overwrites rdi and rsi.
void wipe_scanned_stack(MacroAssembler& masm);

}  // namespace kiln::x64
