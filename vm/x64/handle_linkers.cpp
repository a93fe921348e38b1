// The five native methods at the bottom of every call through a method handle. Each finds the Method to run and jumps
// to it, leaving no frame. invokeBasic takes it from its receiver's LambdaForm; the linkTo methods from a MemberName,
// which is their last argument and which the target does not get.

#include "model/library_layout.h"
#include "runtime/errors.h"
#include "x64/stub_generator.h"

namespace kiln::x64 {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operand builders

namespace {

constexpr Gp kSlots = rcx;
constexpr Gp kReceiver = rsi;
constexpr Gp kInterface = rdi;

// The stubs are older than the library's classes, so they read each offset when they run.
Mem library_field(MacroAssembler& masm, Gp object, const uint32_t& offset) {
  masm.mov(kScratch.r32(), dword_ptr_abs(address_of(&offset)));
  return ptr(object, kScratch);
}

// With no frame of its own, a linker throws as if its caller had called the runtime.
Label thrower(MacroAssembler& masm, RuntimeCall raise) {
  const Label start = masm.newLabel();
  masm.bind(start);
  masm.set_runtime_argument(0, kReceiver);
  masm.set_runtime_argument(1, kInterface);
  masm.mov(kScratch.r32(), address_of(raise));
  masm.jump_outward(stubs.call_runtime);
  return start;
}

void begin_linker(MacroAssembler& masm, HandleLinker linker) {
  stubs.handle_linkers[static_cast<size_t>(linker)] = begin_stub(masm);
  masm.movzx(kSlots.r32(), KILN_MEMBER(kMethod, Method, argument_slots));
}

void load_receiver(MacroAssembler& masm, Label is_null) {
  masm.mov(kReceiver, qword_ptr(rsp, kSlots, 3));
  masm.test(kReceiver, kReceiver);
  masm.jz(is_null);
}

void load_member_target(MacroAssembler& masm) {
  masm.mov(rax, qword_ptr(rsp, sizeof(Slot)));
  masm.mov(kMethod, library_field(masm, rax, library_layout.member_target));
}

// The homes are counted from the return address, so the other arguments move down over the MemberName.
void drop_member_and_jump(MacroAssembler& masm) {
  const Label next = masm.newLabel();
  const Label done = masm.newLabel();
  masm.mov(edx, 1);
  masm.bind(next);
  masm.cmp(edx, kSlots.r32());
  masm.short_().jae(done);
  masm.mov(rax, qword_ptr(rsp, rdx, 3, sizeof(Slot)));
  masm.mov(qword_ptr(rsp, rdx, 3), rax);
  masm.inc(edx);
  masm.jmp(next);
  masm.bind(done);
  masm.jmp(KILN_MEMBER(kMethod, Method, stack_entry));
}

// The library asks for a virtual call also of a method that a class inherits from an interface, so the target decides.
void select_for_receiver(MacroAssembler& masm, Label lacks_interface) {
  const Label in_interface = masm.newLabel();
  const Label selected = masm.newLabel();
  masm.cmp(KILN_MEMBER(kMethod, Method, table_index), 0);
  masm.short_().jl(selected);
  masm.load_class(rax, kReceiver);
  masm.mov(kInterface, KILN_MEMBER(kMethod, Method, holder));
  masm.test(KILN_MEMBER(kInterface, Class, access), AccessFlags::kInterface);
  masm.short_().jnz(in_interface);
  masm.select_virtual(rax);
  masm.short_().jmp(selected);
  masm.bind(in_interface);
  masm.select_from_interface(rax, kInterface, rdx, lacks_interface);
  masm.bind(selected);
}

}  // namespace

void generate_handle_linkers(MacroAssembler& masm) {
  const Label is_null = thrower(masm, brief_call<raise_null_pointer>);
  const Label lacks_interface = thrower(masm, brief_call<raise_missing_interface>);

  begin_linker(masm, HandleLinker::InvokeBasic);
  load_receiver(masm, is_null);
  masm.load_reference(rax, library_field(masm, kReceiver, library_layout.handle_form));
  masm.load_reference(rax, library_field(masm, rax, library_layout.form_entry));
  masm.mov(kMethod, library_field(masm, rax, library_layout.member_target));
  masm.jmp(KILN_MEMBER(kMethod, Method, stack_entry));

  for (const HandleLinker linker : {HandleLinker::LinkToStatic, HandleLinker::LinkToSpecial,
                                    HandleLinker::LinkToVirtual, HandleLinker::LinkToInterface}) {
    begin_linker(masm, linker);
    if (linker != HandleLinker::LinkToStatic) load_receiver(masm, is_null);
    load_member_target(masm);
    if (linker >= HandleLinker::LinkToVirtual) select_for_receiver(masm, lacks_interface);
    drop_member_and_jump(masm);
  }
}

}  // namespace kiln::x64
