// The stubs that a call of a method can lead to (x64/calling_convention.h), and the one through which C++ makes a call.

#include <type_traits>

#include "runtime/execution/frame.h"
#include "runtime/execution/preparation.h"
#include "runtime/threads/monitor.h"
#include "x64/stack_wiping.h"
#include "x64/stub_generator.h"

namespace kiln::x64 {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operand builders

namespace {

static_assert(std::is_trivially_copyable_v<Result<Slot>> && sizeof(Result<Slot>) <= 16,
              "a NativeFunction must return its value in rax");

Result<Slot> call_synchronized_native(Thread& thread, Method& method, Arguments arguments) {
  const Synchronized lock(thread, method.is_static() ? *method.holder->mirror : *from_slot<Object*>(arguments[0]));
  return method.native_function.load()(thread, method, arguments);
}

// Slot call_java(Thread* rdi, Method* rsi, const Slot* rdx, size_t rcx)
void generate_call_java(MacroAssembler& masm) {
  const Label next_argument = masm.newLabel();
  stubs.call_java = reinterpret_cast<decltype(stubs.call_java)>(begin_stub(masm));
  masm.push(rbp);
  masm.mov(rbp, rsp);
  for (const Gp& preserved : kPreservedByCpp) masm.push(preserved);
  masm.mov(kThread, rdi);
  masm.push(KILN_THREAD(exit_frame));

  const Label call = masm.newLabel();
  masm.bind(next_argument);
  masm.dec(rcx);
  masm.short_().js(call);
  masm.push(qword_ptr(rdx));
  masm.add(rdx, sizeof(Slot));
  masm.jmp(next_argument);
  masm.bind(call);
  masm.mov(kMethod, rsi);
  masm.call(KILN_MEMBER(kMethod, Method, stack_entry));

  stubs.call_java_return = masm.here();
  masm.lea(rsp, ptr(rbp, -static_cast<int32_t>(sizeof(EntryFrame))));
  masm.pop(KILN_THREAD(exit_frame));
  for (auto preserved = kPreservedByCpp.rbegin(); preserved != kPreservedByCpp.rend(); ++preserved)
    masm.pop(*preserved);
  masm.pop(rbp);
  masm.ret();
}

// Sets `first` to the home of argument 0, when the return address is on top of the stack.
void find_first_home(MacroAssembler& masm, Gp first) {
  masm.movzx(first.r32(), KILN_MEMBER(kMethod, Method, argument_slots));
  masm.lea(first, ptr(rsp, first, 3));
}

void generate_argument_moves(MacroAssembler& masm) {
  for (int slots = 0; slots < std::ssize(stubs.store_arguments); ++slots) {
    stubs.store_arguments[slots] = begin_stub(masm);
    const bool is_count_known = slots <= kRegisterArgumentSlots;
    if (!is_count_known) find_first_home(masm, rax);
    const Mem first = is_count_known ? qword_ptr(rsp, 8 * slots) : qword_ptr(rax);
    for (int slot = 0; slot < std::min(slots, kRegisterArgumentSlots); ++slot) {
      masm.mov(first.cloneAdjusted(int64_t{-8} * slot), kArguments[slot]);
    }
    masm.jmp(KILN_MEMBER(kMethod, Method, stack_entry));
  }

  // Loading more slots than there are does no harm.
  stubs.load_arguments = begin_stub(masm);
  find_first_home(masm, rax);
  for (int slot = 0; slot < kRegisterArgumentSlots; ++slot) masm.mov(kArguments[slot], qword_ptr(rax, -8 * slot));
  masm.jmp(KILN_MEMBER(kMethod, Method, entry));
}

// Calls the NativeFunction in kScratch inside a NativeFrame. C++ preserves kMethod.
void call_in_native_frame(MacroAssembler& masm) {
  find_first_home(masm, rdx);
  masm.push(rbp);
  masm.mov(rbp, rsp);
  masm.push(kMethod);
  masm.and_(rsp, -kCppStackAlignment);
  masm.mov(KILN_THREAD(exit_frame), rbp);
  masm.mov(rdi, kThread);
  masm.mov(rsi, kMethod);
  clear_dead_registers(masm);
  masm.call(kScratch);
  wipe_scanned_stack(masm);
  leave_or_throw(masm);
}

void generate_native_calls(MacroAssembler& masm) {
  // Runs some C++ for a method that has not started, then goes where that says, or else enters the method afresh.
  stubs.first_call = begin_stub(masm);
  masm.mov(kScratch.r32(), address_of(resolve_first_call));
  stubs.call_before_method = masm.here();
  wipe_free_stack(masm, Imm(kRuntimeCallDepth));
  call_in_native_frame(masm);
  masm.test(rax, rax);
  masm.cmovz(rax, KILN_MEMBER(kMethod, Method, stack_entry));
  masm.jmp(rax);

  stubs.call_native = begin_stub(masm);
  masm.mov(kScratch, KILN_MEMBER(kMethod, Method, native_function));
  masm.test(kScratch, kScratch);
  masm.jz(Imm(stubs.first_call));  // JNI has unregistered it
  masm.mov(eax, address_of(call_synchronized_native));
  masm.test(byte_ptr(kMethod, offsetof(Method, access)), AccessFlags::kSynchronized);
  masm.cmovnz(kScratch, rax);
  call_in_native_frame(masm);
  masm.ret();

  stubs.call_lingering_native = begin_stub(masm);
  wipe_free_stack(masm, Imm(kNativeCallDepth));
  masm.jump_outward(stubs.call_native);
}

}  // namespace

void generate_entry_stubs(MacroAssembler& masm) {
  generate_call_java(masm);
  generate_argument_moves(masm);
  generate_native_calls(masm);
}

}  // namespace kiln::x64
