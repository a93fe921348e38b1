// Entering a method, returning from it, and going on in a frame after an exception or a deoptimisation.

#include "interpreter/slow_paths.h"
#include "interpreter/x64/template_assembler.h"
#include "runtime/errors.h"

namespace kiln::interpreter {

namespace {

Label before_method(TemplateAssembler& masm, NativeFunction function) {
  return masm.out_of_line([&masm, function] {
    masm.mov(kScratch.r32(), address_of(function));
    masm.jump_outward(stubs.call_before_method);
  });
}

// The arguments are at home and become the first locals. The other locals start with whatever the stack held: verified
// code writes a local before it reads it, and the reference maps know which have been written.
void enter_method(TemplateAssembler& masm, bool is_synchronized) {
  masm.mov(eax, KILN_MEMBER(kMethod, Method, frame_bytes));
  masm.mov(rdx, rsp);
  masm.sub(rdx, rax);
  masm.cmp(rdx, KILN_THREAD(poll_limit));
  masm.jbe(before_method(masm, poll_before_method));
  entries_after_poll[is_synchronized ? 1 : 0] = masm.here();
  masm.mov(rax, KILN_MEMBER(kMethod, Method, budgets));
  masm.dec(KILN_MEMBER(rax, Budgets, invocations));
  masm.js(before_method(masm, method_is_hot));

  const Label frame = masm.newLabel();
  masm.movzx(ecx, KILN_MEMBER(kMethod, Method, argument_slots));
  masm.lea(kLocals, ptr(rsp, rcx, 3));
  masm.movzx(ecx, KILN_MEMBER(kMethod, Method, extra_locals));
  masm.shl(ecx, 3);
  masm.short_().jz(frame);
  masm.pop(rax);
  masm.sub(rsp, rcx);
  masm.push(rax);

  masm.bind(frame);
  masm.push(rbp);
  masm.mov(rbp, rsp);
  masm.mov(kInstruction, KILN_MEMBER(kMethod, Method, quick_code));
  masm.push(kMethod);
  masm.push(kLocals);
  masm.push(kInstruction);
  masm.push(0);  // lock_count
  if (is_synchronized) masm.call_vm(runtime_call<lock_method>);
  masm.dispatch();
}

// ireturn cuts its value to the method's result type (JVMS 6.5), which only hand-made bytecode can tell.
void narrow_result(TemplateAssembler& masm) {
  const Label done = masm.newLabel();
  masm.mov(rcx, KILN_FRAME(method));
  masm.movzx(ecx, KILN_MEMBER(rcx, Method, result));
  const auto narrow = [&](BasicType type, const auto& cut) {
    masm.cmp(ecx, static_cast<char>(type));
    masm.je(masm.out_of_line([&masm, cut, done] {
      cut();
      masm.jmp(done);
    }));
  };
  narrow(BasicType::Boolean, [&masm] { masm.and_(eax, 1); });
  narrow(BasicType::Char, [&masm] { masm.movzx(eax, ax); });
  narrow(BasicType::Byte, [&masm] { masm.movsx(eax, al); });
  masm.movsx(eax, ax);
  masm.bind(done);
}

void leave_method(TemplateAssembler& masm) {
  const Label unlocked = masm.newLabel();
  masm.spill();
  masm.cmp(KILN_FRAME(lock_count), 0);
  masm.jne(masm.out_of_line([&masm, unlocked] {
    masm.mov(r12, kTop);  // releasing locks reaches no safepoint unless it throws
    masm.call_vm(brief_call<unlock_on_return>);
    masm.mov(kTop, r12);
    masm.jmp(unlocked);
  }));
  masm.bind(unlocked);
  masm.mov(ecx, kOperand);
  remove_frame(masm);
  masm.ret();
  masm.jumped_away();
}

void define_returns(TemplateAssembler& masm) {
  masm.define_spilled(Opcode::return_, [&] { leave_method(masm); });
  for (const Form form : {Form(Opcode::ireturn), Form(Quick::return_value), Form(Quick::return_long)}) {
    masm.define(form, [&masm, form] {
      masm.pop_value(kTop, form == Quick::return_long ? 2 : 1);
      if (form == Opcode::ireturn) narrow_result(masm);
      leave_method(masm);
    });
  }
}

void define_exceptions(TemplateAssembler& masm) {
  stubs.interpreter_null_pointer =
      masm.generate_routine("null pointer", [&] { masm.throw_from_vm(brief_call<raise_null_pointer>); });

  stubs.interpreter_catch = masm.generate_routine("catch", [&] {
    masm.restore_from_frame();
    masm.lea(rsp, KILN_FRAME(lock_count));
    masm.call_vm(brief_call<find_handler>);
    masm.mov(kInstruction, KILN_FRAME(instruction));
    masm.mov(kTop, kScratch);
    masm.produce();
    masm.dispatch();
  });

  masm.define_spilled(Opcode::athrow, [&] {
    masm.pop_value(rcx);
    masm.load_class(rdx, rcx);  // faults on null
    masm.mov(KILN_THREAD(pending_exception), rcx);
    masm.mov(KILN_FRAME(instruction), kInstruction);
    masm.jump_outward(stubs.interpreter_catch);
    masm.jumped_away();
  });
}

}  // namespace

void remove_frame(TemplateAssembler& masm) {
  masm.leave();
  masm.pop(rdx);
  masm.add(rsp, rcx);
  masm.push(rdx);
}

void define_frame_templates(TemplateAssembler& masm) {
  stubs.interpret = masm.generate_routine("method entry", [&] { enter_method(masm, false); });
  stubs.interpret_synchronized = masm.generate_routine("synchronized method entry", [&] { enter_method(masm, true); });
  stubs.interpreter_resume = masm.generate_routine("resume", [&] {
    masm.restore_from_frame();
    masm.dispatch();
  });
  define_returns(masm);
  define_exceptions(masm);
}

}  // namespace kiln::interpreter
