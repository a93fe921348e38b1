// Templates for calls. The arguments are already in their homes, on top of the operand stack, so a call only picks the
// method and jumps to its stack entry. Whether that leads to the interpreter or to compiled code is not its concern.

#include "interpreter/slow_paths.h"
#include "interpreter/x64/template_assembler.h"

namespace kiln::interpreter {

namespace {

constexpr Gp kSite = rdx;
constexpr Gp kReceiver = rsi;
constexpr Gp kReceiverClass = rax;
constexpr Gp kInterface = rdi;

void find_site(TemplateAssembler& masm) {
  masm.mov(kSite.r32(), kOperand);
  masm.mov(KILN_FRAME(instruction), kInstruction);
  masm.mov(kMethod, KILN_MEMBER(kSite, CallSite, target));
}

void load_receiver(TemplateAssembler& masm) {
  masm.movzx(ecx, KILN_MEMBER(kSite, CallSite, argument_slots));
  masm.mov(kReceiver, qword_ptr(rsp, rcx, 3, -8));
  masm.load_class(kReceiverClass, kReceiver);  // faults on null
}

// The adapter is static, but a null method handle must fail here, at the call.
void push_appendix(TemplateAssembler& masm) {
  const Label checked = masm.newLabel();
  masm.push(KILN_MEMBER(kSite, CallSite, appendix));
  masm.cmp(KILN_MEMBER(kSite, CallSite, opcode), static_cast<int8_t>(Opcode::invokedynamic));
  masm.short_().je(checked);
  load_receiver(masm);
  masm.bind(checked);
}

void select_for_receiver(TemplateAssembler& masm, Quick form) {
  const Label checked = masm.newLabel();
  const Label lacks_interface = masm.out_of_line([&masm] {
    masm.throw_from_vm(brief_call<raise_bad_receiver>, {kReceiver, kInterface});
  });
  load_receiver(masm);
  masm.mov(kInterface, KILN_MEMBER(kSite, CallSite, receiver_bound));
  masm.test(kInterface, kInterface);
  masm.jnz(masm.out_of_line([&masm, checked, lacks_interface] {
    masm.find_interface(rcx, kReceiverClass, kInterface, lacks_interface);
    masm.jmp(checked);
  }));
  masm.bind(checked);
  if (form == Quick::invoke_virtual) masm.select_virtual(kReceiverClass);
  if (form == Quick::invoke_interface) masm.select_from_interface(kReceiverClass, kInterface, rcx, lacks_interface);
}

// Pops the arguments. The result is in kTop, so its size is the state of the cache.
void after_call(TemplateAssembler& masm) {
  masm.restore_from_frame();
  masm.mov(kSite.r32(), kOperand);
  masm.movzx(ecx, KILN_MEMBER(kSite, CallSite, argument_slots));
  masm.lea(rsp, ptr(rsp, rcx, 3));
  masm.movzx(ecx, KILN_MEMBER(kSite, CallSite, result_slots));
  masm.dispatch_result(rcx);
}

}  // namespace

void define_call_templates(TemplateAssembler& masm) {
  for (Opcode opcode = Opcode::invokevirtual; opcode <= Opcode::invokedynamic; opcode = opcode + 1) {
    masm.define_spilled(opcode, [&] { masm.link_and_run(); });
  }
  for (Quick form = Quick::invoke_static; form <= Quick::invoke_interface; form = form + 1) {
    masm.define_spilled(form, [&masm, form] {
      find_site(masm);
      if (form == Quick::invoke_with_appendix) push_appendix(masm);
      if (form >= Quick::invoke_direct) select_for_receiver(masm, form);
      masm.call(KILN_MEMBER(kMethod, Method, stack_entry));
      after_call(masm);
    });
  }
  stubs.interpreter_return = masm.generate_routine("return from a call", [&] { after_call(masm); });
}

}  // namespace kiln::interpreter
