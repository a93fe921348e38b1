// The write barrier in generated code: one emitter for both tiers and every collector. It may change the flags and
// kScratch.
#pragma once

#include "x64/macro_assembler.h"

namespace kiln::x64 {

// Runs once, after the heap is created.
void generate_barrier_stub(MacroAssembler& masm);

// The write barrier follows each store of a reference, with no safepoint between them. It is not needed for null, nor
// when the holder was allocated since the last safepoint. The check jumps to `slow`, where the caller emits the
// slow path and jumps back. That path preserves all registers and is no safepoint. `slot` is the place that was
// written; the slow path reads it, so two stores never share one barrier.
void write_barrier_check(MacroAssembler& masm, Gp holder, Label slow);
void write_barrier_slow_path(MacroAssembler& masm, Gp holder, Mem slot);

}  // namespace kiln::x64
