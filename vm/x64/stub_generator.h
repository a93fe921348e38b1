// The machine code that is made once, at start-up, and stays: it lies in the stub area, outside the code cache.
#pragma once

#include "x64/macro_assembler.h"

namespace kiln::x64 {

// Generates the stubs that lead into Java code and out of it, and fills in their part of `stubs`.
void generate_stubs();

// For more such code: assemble it for next_stub_address(), then commit it.
CodeAddress next_stub_address();
void commit_stubs(const MacroAssembler& masm);

// The parts of generate_stubs(), in the order in which they need each other.
void generate_stack_wipes(MacroAssembler& masm);
void generate_runtime_stubs(MacroAssembler& masm);
void generate_entry_stubs(MacroAssembler& masm);
void generate_handle_linkers(MacroAssembler& masm);

// Pops a stub's frame. If an exception is pending, throws it from the stub's caller.
void leave_or_throw(MacroAssembler& masm);

// Aligns, and returns the address of the stub that follows.
CodeAddress begin_stub(MacroAssembler& masm);

}  // namespace kiln::x64
