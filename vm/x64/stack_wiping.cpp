#include "x64/stack_wiping.h"

#include "x64/stub_generator.h"

namespace kiln::x64 {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operand builders

void clear_dead_registers(MacroAssembler& masm) {
  for (const Gp& dead : {r12d, r13d, r14d}) masm.xor_(dead, dead);
}

void wipe_free_stack(MacroAssembler& masm, const asmjit::Operand& bytes) {
  masm.emit(Inst::kIdMov, rcx, bytes);
  masm.mov(rdi, rsp);
  masm.sub(rdi, rcx);
  masm.xor_(eax, eax);
  masm.rep().stosb();
}

// The work is out of line, so that the usual call takes no jump.
void wipe_scanned_stack(MacroAssembler& masm) {
  const Label wiped = masm.newLabel();
  masm.lea(rdi, ptr(wiped));
  masm.cmp(rsp, KILN_THREAD(unwiped_from));
  masm.ja(Imm(stubs.wipe_scanned_stack));
  masm.bind(wiped);
}

void generate_stack_wipes(MacroAssembler& masm) {
  // Slot call_on_clean_stack(Thread& rdi, RuntimeCall rsi, size_t rdx). The function returns straight to the caller.
  stubs.call_on_clean_stack = reinterpret_cast<decltype(stubs.call_on_clean_stack)>(begin_stub(masm));
  masm.mov(r8, rdi);
  wipe_free_stack(masm, rdx);
  masm.mov(rdi, r8);
  masm.jmp(rsi);

  // Zeroes the words from Thread::unwiped_from up to the stack pointer, and goes on at the address in rdi.
  const Label next_word = masm.newLabel();
  stubs.wipe_scanned_stack = begin_stub(masm);
  masm.mov(rsi, KILN_THREAD(unwiped_from));
  masm.mov(KILN_THREAD(unwiped_from), rsp);
  masm.bind(next_word);
  masm.mov(qword_ptr(rsi), 0);
  masm.add(rsi, sizeof(Slot));
  masm.cmp(rsi, rsp);
  masm.jb(next_word);
  masm.jmp(rdi);
}

}  // namespace kiln::x64
