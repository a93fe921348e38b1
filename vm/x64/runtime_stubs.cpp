// The stubs through which generated code calls the runtime. Each builds an ExitFrame (runtime/execution/frame.h).

#include <algorithm>

#include "runtime/code/deoptimization.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/unwinding.h"
#include "x64/stack_wiping.h"
#include "x64/stub_generator.h"

namespace kiln::x64 {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operand builders

namespace {

// C++ would save some registers itself, but in frames where the collector takes a dead value for a root.
enum class Save { Everything, WhatCppPreserves };

// Visits each register that generated code may have a value in, with its place in the frame.
void for_each_saved_register(Save save, const auto& visit_general, const auto& visit_float) {
  const auto place = [](size_t array, uint32_t index) {
    return qword_ptr(rbp, static_cast<int32_t>(array + index * sizeof(Slot) - sizeof(ExitFrame)));
  };
  for (uint32_t index = 0; index < 16; ++index) {
    const Gp general = gpq(index);
    if (general == rsp || general == rbp || general == kThread || general == kScratch) continue;
    if (save == Save::Everything || std::ranges::count(kPreservedByCpp, general) != 0) {
      visit_general(general, place(offsetof(ExitFrame, registers), index));
    }
  }
  for (uint32_t index = 0; save == Save::Everything && index < 16; ++index) {
    visit_float(xmm(index), place(offsetof(ExitFrame, float_registers), index));
  }
}

// Calls the RuntimeCall in kScratch, and leaves its result there. The frame is still standing afterwards.
void call_in_exit_frame(MacroAssembler& masm, Save save) {
  masm.push(rbp);
  masm.mov(rbp, rsp);
  masm.push(0);
  masm.sub(rsp, offsetof(ExitFrame, no_method));
  masm.and_(rsp, -kCppStackAlignment);
  for_each_saved_register(
      save, [&](Gp value, Mem place) { masm.mov(place, value); },
      [&](Xmm value, Mem place) { masm.movq(place, value); });
  masm.xor_(ebx, ebx);
  clear_dead_registers(masm);
  masm.mov(KILN_THREAD(exit_frame), rbp);
  masm.mov(rdi, kThread);
  masm.call(kScratch);
  wipe_scanned_stack(masm);
  masm.mov(kScratch, rax);
  for_each_saved_register(
      save, [&](Gp value, Mem place) { masm.mov(value, place); },
      [&](Xmm value, Mem place) { masm.movq(value, place); });
}

void take_transferred_frame(MacroAssembler& masm) {
  masm.mov(rbp, KILN_THREAD(transfer.frame_pointer));
  masm.mov(rsp, KILN_THREAD(transfer.stack_pointer));
}

CodeAddress generate_throw(MacroAssembler& masm) {
  const CodeAddress start = begin_stub(masm);
  masm.mov(kScratch.r32(), address_of(brief_call<unwind>));
  call_in_exit_frame(masm, Save::Everything);
  take_transferred_frame(masm);
  masm.jmp(KILN_THREAD(transfer.pc));
  return start;
}

CodeAddress generate_call(MacroAssembler& masm, Save save) {
  const CodeAddress start = begin_stub(masm);
  call_in_exit_frame(masm, save);
  leave_or_throw(masm);
  masm.ret();
  return start;
}

// Calls the function in kScratch, then copies the frames that it has built over the compiled one.
CodeAddress generate_frame_replacement(MacroAssembler& masm) {
  const CodeAddress start = begin_stub(masm);
  call_in_exit_frame(masm, Save::Everything);
  take_transferred_frame(masm);
  masm.mov(rsi, KILN_THREAD(transfer.image));
  masm.mov(rcx, KILN_THREAD(transfer.image_words));
  masm.mov(rdi, rsp);
  masm.rep().movsq();
  masm.mov(kResult, KILN_THREAD(transfer.result));
  masm.mov(kMethod, KILN_THREAD(transfer.method));
  masm.jmp(KILN_THREAD(transfer.pc));
  return start;
}

}  // namespace

void leave_or_throw(MacroAssembler& masm) {
  masm.leave();
  masm.cmp(KILN_THREAD(pending_exception), 0);
  masm.jne(Imm(stubs.throw_pending));
}

void generate_runtime_stubs(MacroAssembler& masm) {
  stubs.throw_pending = generate_throw(masm);
  stubs.call_runtime = generate_call(masm, Save::Everything);
  stubs.call_runtime_from_interpreter = generate_call(masm, Save::WhatCppPreserves);

  const CodeAddress replace_frame = generate_frame_replacement(masm);
  stubs.deoptimize = begin_stub(masm);
  masm.mov(kScratch.r32(), address_of(brief_call<deoptimize_at_trap>));
  masm.jump_outward(replace_frame);

  // A call returns here in place of its Site. Pushing this address again makes it look as if it had not yet returned.
  stubs.deoptimize_on_return = begin_stub(masm);
  masm.push(stubs.deoptimize_on_return);
  masm.set_runtime_argument(0, kResult);
  masm.set_runtime_argument(1, kScratch);
  masm.mov(kScratch.r32(), address_of(brief_call<deoptimize_after_call>));
  masm.jump_outward(replace_frame);
}

}  // namespace kiln::x64
