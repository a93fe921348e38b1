// Templates that jump. Every jump backwards counts towards compilation and polls for a safepoint.

#include "interpreter/slow_paths.h"
#include "interpreter/x64/template_assembler.h"

namespace kiln::interpreter {

namespace {

constexpr Gp kOffset = rdx;

// In the order of the opcodes: eq, ne, lt, ge, gt, le.
constexpr std::array kConditions{CondCode::kE, CondCode::kNE, CondCode::kL, CondCode::kGE, CondCode::kG, CondCode::kLE};

// The slow paths of a jump backwards. Both run at the loop's header.
struct BackEdge {
  Label poll, loop_is_hot;
};

BackEdge generate_slow_back_edges(TemplateAssembler& masm) {
  const BackEdge slow{masm.newLabel(), masm.newLabel()};
  masm.generate_routine("poll in a loop", [&] {
    masm.bind(slow.poll);
    masm.call_vm(runtime_call<poll_in_loop>);
    masm.dispatch();
  });
  // The compiled loop takes the place of this frame, as if the caller had called it.
  masm.generate_routine("on-stack replacement", [&] {
    masm.bind(slow.loop_is_hot);
    masm.call_vm(runtime_call<try_leaving_for_compiled_loop>);
    masm.test(kScratch, kScratch);
    masm.jz(slow.poll);
    masm.mov(rcx, KILN_FRAME(method));
    masm.movzx(ecx, KILN_MEMBER(rcx, Method, extra_locals));
    masm.shl(ecx, 3);
    remove_frame(masm);
    masm.mov(x64::kArguments[0], qword_ptr(x64::kThread, offsetof(Thread, runtime_arguments)));
    masm.jmp(kScratch);
  });
  return slow;
}

// Jumps by the offset at `place`.
void jump(TemplateAssembler& masm, BackEdge slow, Mem place = kOperand) {
  const Label backwards = masm.newLabel();
  masm.spill();
  masm.movsxd(kOffset, place);
  masm.add(kInstruction, kOffset);
  masm.test(kOffset, kOffset);
  masm.short_().jle(backwards);
  masm.dispatch();
  masm.bind(backwards);
  masm.mov(rcx, KILN_FRAME(method));
  masm.mov(rcx, KILN_MEMBER(rcx, Method, budgets));
  masm.dec(KILN_MEMBER(rcx, Budgets, back_edges));
  masm.js(slow.loop_is_hot);
  masm.poll(slow.poll);
  masm.dispatch();
}

void define_branch(TemplateAssembler& masm, BackEdge slow, Opcode opcode, CondCode condition) {
  masm.define(opcode, [=, &masm] {
    const std::string_view operands = info(opcode).popped();
    const auto sized = [&](Gp full) { return operands[0] == 'L' ? full : Gp(full.r32()); };
    masm.pop_value(rax);
    if (operands.size() == 2) {
      masm.pop_value(rcx);
      masm.cmp(sized(rcx), sized(rax));
    } else {
      masm.test(sized(rax), sized(rax));
    }
    masm.j(condition, masm.out_of_line([=, &masm] { jump(masm, slow); }));
  });
}

// A return address is a bytecode index, as in compiled code: a frame may be deoptimised inside a subroutine.
void define_subroutines(TemplateAssembler& masm, BackEdge slow) {
  masm.define_spilled(Opcode::jsr, [=, &masm] {
    masm.movzx(eax, KILN_MEMBER(kInstruction, Cell, bci).cloneAdjusted(sizeof(Cell)));
    masm.push(rax);
    jump(masm, slow);
  });
  masm.define_spilled(Opcode::ret, [&masm] {
    masm.movsxd(rcx, kOperand);
    masm.call_vm(brief_call<find_cell>, {qword_ptr(kLocals, rcx)});
    masm.mov(kInstruction, kScratch);
    masm.dispatch();
  });
}

// Both switches leave rbx at the offset to jump by: the default one, unless they find a case.
constexpr int kFirstCase = sizeof(SwitchTable) - offsetof(SwitchTable, default_offset);
constexpr int kFirstCaseOffset = kFirstCase + offsetof(SwitchTable::Case, offset);

// Puts the key in eax and the number of cases in edi.
void begin_switch(TemplateAssembler& masm) {
  masm.pop_value(rax);
  masm.mov(ebx, kOperand);
  masm.mov(edi, KILN_MEMBER(rbx, SwitchTable, case_count));
  masm.add(ebx, offsetof(SwitchTable, default_offset));
}

void index_cases(TemplateAssembler& masm) {
  masm.sub(eax, dword_ptr(rbx, kFirstCase));
  masm.cmp(eax, edi);
  masm.lea(rcx, ptr(rbx, rax, 3, kFirstCaseOffset));
  masm.cmovb(rbx, rcx);
}

// A binary search between esi and edi.
void search_cases(TemplateAssembler& masm) {
  const Label search = masm.newLabel();
  const Label found = masm.newLabel();
  const Label chosen = masm.newLabel();
  masm.xor_(esi, esi);
  masm.bind(search);
  masm.cmp(esi, edi);
  masm.short_().jge(chosen);
  masm.lea(ecx, ptr(rsi, rdi));
  masm.shr(ecx, 1);
  masm.cmp(eax, dword_ptr(rbx, rcx, 3, kFirstCase));
  masm.short_().je(found);
  masm.cmovl(edi, ecx);
  masm.lea(ecx, ptr(rcx, 1));
  masm.cmovg(esi, ecx);
  masm.jmp(search);
  masm.bind(found);
  masm.lea(rbx, ptr(rbx, rcx, 3, kFirstCaseOffset));
  masm.bind(chosen);
}

}  // namespace

void define_branch_templates(TemplateAssembler& masm) {
  const BackEdge slow = generate_slow_back_edges(masm);
  for (int index = 0; index < std::ssize(kConditions); ++index) {
    for (const Opcode first : {Opcode::ifeq, Opcode::if_icmpeq})
      define_branch(masm, slow, first + index, kConditions[index]);
  }
  for (int index = 0; index < 2; ++index) {
    for (const Opcode first : {Opcode::if_acmpeq, Opcode::ifnull})
      define_branch(masm, slow, first + index, kConditions[index]);
  }
  masm.define_spilled(Opcode::goto_, [=, &masm] { jump(masm, slow); });
  define_subroutines(masm, slow);
  for (const Opcode opcode : {Opcode::tableswitch, Opcode::lookupswitch}) {
    masm.define(opcode, [=, &masm] {
      begin_switch(masm);
      opcode == Opcode::tableswitch ? index_cases(masm) : search_cases(masm);
      jump(masm, slow, dword_ptr(rbx));
    });
  }
}

}  // namespace kiln::interpreter
