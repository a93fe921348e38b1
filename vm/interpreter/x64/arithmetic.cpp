// Templates that compute: arithmetic, conversions and comparisons. Each pops what the table of bytecodes says, the left
// operand into kTop and the right into rcx, and leaves its result in kTop. Floats are held there as their bits.

#include "interpreter/x64/template_assembler.h"
#include "model/elementary.h"
#include "runtime/errors.h"

namespace kiln::interpreter {

namespace {

using Instruction = asmjit::InstId;

int slots_of(char letter) { return slot_count(basic_type_of(letter)); }

Gp sized(Gp full, bool is_long) { return is_long ? full : Gp(full.r32()); }

void define_operation(TemplateAssembler& masm, Opcode opcode, const TemplateAssembler::Body& compute) {
  const std::string_view operands = info(opcode).popped();
  masm.define(opcode, [=, &masm] {
    if (operands.size() == 2) masm.pop_value(rcx, slots_of(operands[1]));
    masm.pop_value(kTop, slots_of(operands[0]));
    compute();
    masm.produce(slots_of(info(opcode).pushed()[0]));
  });
}

// The CPU faults on the least value divided by -1, where Java wraps round.
void divide(TemplateAssembler& masm, bool is_long, bool wants_remainder) {
  const Gp value = sized(rax, is_long);
  const Gp divisor = sized(rcx, is_long);
  const Label done = masm.newLabel();
  masm.test(divisor, divisor);
  masm.jz(masm.out_of_line([&masm] { masm.throw_from_vm(brief_call<raise_division_by_zero>); }));
  masm.cmp(divisor, -1);
  masm.je(masm.out_of_line([=, &masm] {
    wants_remainder ? masm.xor_(eax, eax) : masm.neg(value);
    masm.jmp(done);
  }));
  is_long ? masm.cqo() : masm.cdq();
  masm.idiv(divisor);
  if (wants_remainder) masm.mov(rax, rdx);
  masm.bind(done);
}

// In each family the opcode for longs follows that for ints.
void define_integer_arithmetic(TemplateAssembler& masm, bool is_long) {
  const auto define = [&](Opcode for_ints, const TemplateAssembler::Body& compute) {
    define_operation(masm, for_ints + is_long, compute);
  };
  const Gp left = sized(rax, is_long);
  const Gp right = sized(rcx, is_long);
  define(Opcode::iadd, [=, &masm] { masm.add(left, right); });
  define(Opcode::isub, [=, &masm] { masm.sub(left, right); });
  define(Opcode::imul, [=, &masm] { masm.imul(left, right); });
  define(Opcode::idiv, [=, &masm] { divide(masm, is_long, false); });
  define(Opcode::irem, [=, &masm] { divide(masm, is_long, true); });
  define(Opcode::ineg, [=, &masm] { masm.neg(left); });
  // The CPU masks a shift count as Java does.
  define(Opcode::ishl, [=, &masm] { masm.shl(left, cl); });
  define(Opcode::ishr, [=, &masm] { masm.sar(left, cl); });
  define(Opcode::iushr, [=, &masm] { masm.shr(left, cl); });
  define(Opcode::iand, [=, &masm] { masm.and_(left, right); });
  define(Opcode::ior, [=, &masm] { masm.or_(left, right); });
  define(Opcode::ixor, [=, &masm] { masm.xor_(left, right); });
}

// Sets kTop to -1, 0 or 1, and to `if_unordered` for a NaN.
void compare_floats(TemplateAssembler& masm, bool is_double, int if_unordered) {
  // A NaN sets the flags as "less" does, so the operands are swapped where it must count as greater.
  const bool swap = if_unordered > 0;
  masm.movq(xmm0, swap ? rcx : rax);
  masm.movq(xmm1, swap ? rax : rcx);
  masm.xor_(eax, eax);
  masm.emit(is_double ? Inst::kIdUcomisd : Inst::kIdUcomiss, xmm0, xmm1);
  masm.seta(al);
  masm.sbb(eax, 0);
  if (swap) masm.neg(eax);
}

void define_float_arithmetic(TemplateAssembler& masm, bool is_double) {
  const auto define = [&](Opcode for_floats, const TemplateAssembler::Body& compute) {
    define_operation(masm, for_floats + is_double, [=, &masm] {
      masm.movq(xmm0, rax);
      masm.movq(xmm1, rcx);
      compute();
      masm.movq(rax, xmm0);
    });
  };
  const auto apply = [=, &masm](Instruction on_floats, Instruction on_doubles) {
    masm.emit(is_double ? on_doubles : on_floats, xmm0, xmm1);
  };
  define(Opcode::fadd, [=] { apply(Inst::kIdAddss, Inst::kIdAddsd); });
  define(Opcode::fsub, [=] { apply(Inst::kIdSubss, Inst::kIdSubsd); });
  define(Opcode::fmul, [=] { apply(Inst::kIdMulss, Inst::kIdMulsd); });
  define(Opcode::fdiv, [=] { apply(Inst::kIdDivss, Inst::kIdDivsd); });
  define(Opcode::frem, [=, &masm] {
    masm.spill();
    masm.call_leaf(is_double ? address_of(elementary::remainder<double>) : address_of(elementary::remainder<float>));
  });
  define_operation(masm, Opcode::fneg + is_double, [=, &masm] { masm.btc(rax, is_double ? 63 : 31); });
  define_operation(masm, is_double ? Opcode::dcmpl : Opcode::fcmpl,
                   [=, &masm] { compare_floats(masm, is_double, -1); });
  define_operation(masm, is_double ? Opcode::dcmpg : Opcode::fcmpg, [=, &masm] { compare_floats(masm, is_double, 1); });
}

void convert(TemplateAssembler& masm, BasicType from, BasicType to) {
  const auto is_floating = [](BasicType type) { return type == BasicType::Float || type == BasicType::Double; };
  if (is_floating(from)) masm.movq(xmm0, rax);
  if (!is_floating(to)) {
    if (is_floating(from)) masm.truncate(rax, to, xmm0, from);
    if (from == BasicType::Int) masm.movsxd(rax, eax);
    return;
  }
  const bool to_double = to == BasicType::Double;
  if (is_floating(from)) {
    masm.emit(to_double ? Inst::kIdCvtss2sd : Inst::kIdCvtsd2ss, xmm0, xmm0);
  } else {
    masm.pxor(xmm0, xmm0);  // or the conversion would wait for the register's last value
    masm.emit(to_double ? Inst::kIdCvtsi2sd : Inst::kIdCvtsi2ss, xmm0, sized(rax, from == BasicType::Long));
  }
  masm.movq(rax, xmm0);
}

void define_conversions(TemplateAssembler& masm) {
  for (Opcode opcode = Opcode::i2l; opcode <= Opcode::d2f; opcode = opcode + 1) {
    const OpcodeInfo description = info(opcode);
    define_operation(masm, opcode, [=, &masm] {
      convert(masm, basic_type_of(description.popped()[0]), basic_type_of(description.pushed()[0]));
    });
  }
  define_operation(masm, Opcode::i2b, [=, &masm] { masm.movsx(eax, al); });
  define_operation(masm, Opcode::i2c, [=, &masm] { masm.movzx(eax, ax); });
  define_operation(masm, Opcode::i2s, [=, &masm] { masm.movsx(eax, ax); });
}

}  // namespace

void define_arithmetic_templates(TemplateAssembler& masm) {
  for (const bool is_wide : {false, true}) {
    define_integer_arithmetic(masm, is_wide);
    define_float_arithmetic(masm, is_wide);
  }
  define_conversions(masm);
  define_operation(masm, Opcode::lcmp, [=, &masm] {
    masm.cmp(rax, rcx);
    masm.setg(al);
    masm.setl(cl);
    masm.sub(al, cl);
    masm.movsx(eax, al);
  });
}

}  // namespace kiln::interpreter
