// Templates that only move values: constants, locals and stack shuffles.

#include "interpreter/quickening.h"
#include "interpreter/x64/template_assembler.h"

namespace kiln::interpreter {

namespace {

// `fetch` puts the value in kTop.
void define_push(TemplateAssembler& masm, Form form, int slots, const TemplateAssembler::Body& fetch) {
  masm.define(form, [=, &masm] {
    masm.free_top();
    fetch();
    masm.produce(slots);
  });
}

void define_constants(TemplateAssembler& masm) {
  masm.define(Opcode::nop, [] {});
  define_push(masm, Quick::constant, 1, [&] { masm.mov(eax, kOperand); });
  define_push(masm, Quick::constant_reference, 1, [&] { masm.load_reference(kTop, kOperand); });
  define_push(masm, Quick::constant_long, 2, [&] {
    masm.mov(eax, kOperand);
    masm.mov(kTop, qword_ptr(rax));
  });
  for (const Opcode opcode : {Opcode::ldc, Opcode::ldc_w, Opcode::ldc2_w}) {
    masm.define_spilled(opcode, [&masm, opcode] {
      masm.call_vm(runtime_call<load_constant>);
      masm.mov(kTop, kScratch);
      masm.produce(opcode == Opcode::ldc2_w ? 2 : 1);
    });
  }
}

Mem local_in_operand(TemplateAssembler& masm) {
  masm.movsxd(rcx, kOperand);
  return qword_ptr(kLocals, rcx);
}

void define_locals(TemplateAssembler& masm) {
  for (const int slots : {1, 2}) {
    define_push(masm, Quick::load + (slots - 1), slots, [&] { masm.mov(kTop, local_in_operand(masm)); });
    masm.define(Quick::store + (slots - 1), [&masm, slots] {
      masm.pop_value(kTop, slots);
      masm.mov(local_in_operand(masm), kTop);
    });
  }
  // The whole slot is written, so that the next load of it can be served from the store buffer.
  masm.define(Opcode::iinc, [&] {
    masm.movzx(ecx, KILN_MEMBER(kInstruction, Increment, local).cloneAdjusted(offsetof(Cell, operand)));
    masm.movsx(rdx, KILN_MEMBER(kInstruction, Increment, amount).cloneAdjusted(offsetof(Cell, operand)));
    masm.neg(rcx);
    masm.add(qword_ptr(kLocals, rcx, 3), rdx);
  });
}

// Follows the effect in the table of bytecodes, such as "ab>bab", with a register for each letter.
void shuffle(TemplateAssembler& masm, const OpcodeInfo& description) {
  constexpr std::array<Gp, 4> kRegisters{rcx, rdx, rsi, rdi};
  const std::string_view popped = description.popped();
  const std::string_view pushed = description.pushed();
  for (auto letter = popped.rbegin(); letter != popped.rend(); ++letter) masm.pop_value(kRegisters[*letter - 'a']);
  for (const char letter : pushed) {
    masm.free_top();
    masm.mov(kTop, kRegisters[letter - 'a']);
    masm.produce();
  }
}

}  // namespace

void define_value_templates(TemplateAssembler& masm) {
  define_constants(masm);
  define_locals(masm);
  for (Opcode opcode = Opcode::pop; opcode <= Opcode::swap; opcode = opcode + 1) {
    masm.define(opcode, [&masm, opcode] { shuffle(masm, info(opcode)); });
  }
}

}  // namespace kiln::interpreter
