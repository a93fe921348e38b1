// Templates that only move values: constants, locals and stack shuffles. Slots have no type, so a float is moved by the
// template for an int, and a double by that for a long.

#include "interpreter/x64/template_assembler.h"

namespace kiln::interpreter {

namespace {

// The kinds of value, in the order of their opcodes: int, long, float, double, reference.
constexpr std::array kSlotsByKind{1, 2, 1, 2, 1};
constexpr int kImplicitLocals = 4;

void define_constant(TemplateAssembler& masm, Opcode opcode, auto value) {
  masm.define(opcode, [&] {
    masm.spill();
    masm.mov(kTop, to_slot(value));
    masm.produce(sizeof value / 4);
  });
}

void define_constants(TemplateAssembler& masm) {
  masm.define(Opcode::nop, [] {});
  for (int32_t value = -1; value <= 5; ++value) define_constant(masm, Opcode::iconst_0 + value, value);
  for (int value = 0; value <= 1; ++value) define_constant(masm, Opcode::lconst_0 + value, int64_t{value});
  for (int value = 0; value <= 2; ++value) define_constant(masm, Opcode::fconst_0 + value, static_cast<float>(value));
  for (int value = 0; value <= 1; ++value) define_constant(masm, Opcode::dconst_0 + value, static_cast<double>(value));
  masm.define_same(Opcode::aconst_null, Opcode::iconst_0);
  for (const Opcode opcode : {Opcode::bipush, Opcode::sipush}) {
    masm.define_spilled(opcode, [&] {
      masm.movsx(eax, ptr(kInstruction, 1, info(opcode).length() - 1));
      masm.produce();
    });
  }
}

void define_pool_constants(TemplateAssembler& masm) {
  for (int index = 0; index < 3; ++index) {
    const Opcode opcode = Opcode::ldc + index;
    const int length = info(opcode).length();
    const int slots = opcode == Opcode::ldc2_w ? 2 : 1;
    masm.define_spilled(opcode, [&] {
      masm.call_vm(runtime_call<load_constant>);
      masm.mov(kTop, kScratch);
      masm.produce(slots);
    });
    masm.define_spilled({Quick::ldc + index, length}, [&] {
      masm.load_resolved(kTop, length - 1);
      masm.produce(slots);
    });
    if (slots == 2) continue;
    masm.define_spilled({Quick::ldc_class + index, length}, [&] {
      masm.load_resolved(kTop, length - 1);
      masm.mov(kTop, KILN_MEMBER(kTop, Class, mirror));
      masm.produce();
    });
  }
}

void load_local(TemplateAssembler& masm, Mem local, int slots) {
  masm.spill();
  masm.mov(kTop, local.cloneAdjusted(int64_t{-8} * (slots - 1)));
  masm.produce(slots);
}

void store_local(TemplateAssembler& masm, Mem local, int slots) {
  masm.pop_value(kTop, slots);
  masm.mov(local.cloneAdjusted(int64_t{-8} * (slots - 1)), kTop);
}

void define_local_access(TemplateAssembler& masm, Opcode first, Opcode first_implicit, auto access) {
  for (int kind = 0; kind < std::ssize(kSlotsByKind); ++kind) {
    const int slots = kSlotsByKind[kind];
    const int same_size = slots - 1;  // the first kind that has as many slots
    const Opcode opcode = first + kind;
    if (kind == same_size) {
      masm.define(opcode, [&] { access(masm, masm.local_in_operand(false), slots); });
      masm.define_long_form(Form(opcode).with_length(4), [&] { access(masm, masm.local_in_operand(true), slots); });
    } else {
      masm.define_same(opcode, first + same_size);
    }
    for (int local = 0; local < kImplicitLocals; ++local) {
      const Opcode implicit = first_implicit + (kind * kImplicitLocals + local);
      if (kind == same_size) {
        masm.define(implicit, [&] { access(masm, qword_ptr(kLocals, -8 * local), slots); });
      } else {
        masm.define_same(implicit, first_implicit + (same_size * kImplicitLocals + local));
      }
    }
  }
}

// The whole slot is written, so that the next load of it can be served from the store buffer.
void increment_local(TemplateAssembler& masm, bool is_wide) {
  if (is_wide) {
    masm.movzx(edx, word_ptr(kInstruction, 4));
    masm.rol(dx, 8);
    masm.movsx(rdx, dx);
  } else {
    masm.movsx(rdx, byte_ptr(kInstruction, 2));
  }
  masm.add(masm.local_in_operand(is_wide), rdx);
}

void define_locals(TemplateAssembler& masm) {
  define_local_access(masm, Opcode::iload, Opcode::iload_0, load_local);
  define_local_access(masm, Opcode::istore, Opcode::istore_0, store_local);
  masm.define(Opcode::iinc, [&] { increment_local(masm, false); });
  masm.define_long_form(Form(Opcode::iinc).with_length(6), [&] { increment_local(masm, true); });
  masm.define_spilled(Opcode::wide, [&] {
    masm.load_operand(rbx, 1);
    masm.dispatch_long_form(rbx);
  });
}

// Follows the effect in the table of bytecodes, such as "ab>bab", with a register for each letter.
void shuffle(TemplateAssembler& masm, const OpcodeInfo& description) {
  constexpr std::array<Gp, 4> kRegisters{rcx, rdx, rsi, rdi};
  const std::string_view popped = description.popped();
  const std::string_view pushed = description.pushed();
  for (auto letter = popped.rbegin(); letter != popped.rend(); ++letter) masm.pop_value(kRegisters[*letter - 'a']);
  if (pushed.empty()) return;
  for (const char letter : pushed.substr(0, pushed.size() - 1)) masm.push(kRegisters[letter - 'a']);
  masm.mov(kTop, kRegisters[pushed.back() - 'a']);
  masm.produce();
}

}  // namespace

void generate_value_templates(TemplateAssembler& masm) {
  define_constants(masm);
  define_pool_constants(masm);
  define_locals(masm);
  for (Opcode opcode = Opcode::pop; opcode <= Opcode::swap; opcode = opcode + 1) {
    masm.define(opcode, [&] { shuffle(masm, info(opcode)); });
  }
}

}  // namespace kiln::interpreter
