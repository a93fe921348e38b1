// Templates for fields. An access to a field of null faults, and the fault handler throws.

#include "interpreter/x64/template_assembler.h"

namespace kiln::interpreter {

namespace {

constexpr Gp kHolder = rdx;

// A volatile store must be seen before any later load. Of x86's fences, a locked instruction is the quickest.
void fence(TemplateAssembler& masm) { masm.lock().add(dword_ptr(rsp, -64), 0); }

Mem pop_field_of_object(TemplateAssembler& masm) {
  masm.pop_value(kHolder);
  masm.mov(ecx, kOperand);
  return ptr(kHolder, rcx);
}

void define_loads(TemplateAssembler& masm, size_t index) {
  const BasicType type = kLoadedTypes[index];
  masm.define(Quick::get_field_byte + index, [&masm, type] {
    masm.load_value(kTop, pop_field_of_object(masm), type);
    masm.produce(slot_count(type));
  });
  masm.define(Quick::get_static_byte + index, [&masm, type] {
    masm.free_top();
    masm.mov(ecx, kOperand);
    masm.load_value(kTop, ptr(rcx), type);
    masm.produce(slot_count(type));
  });
}

void put_static(TemplateAssembler& masm, BasicType type) {
  constexpr Gp kField = rbx;
  const Label done = masm.newLabel();
  masm.pop_value(kTop, slot_count(type));
  masm.mov(kField.r32(), kOperand);
  masm.mov(ecx, KILN_MEMBER(kField, Field, offset));
  if (type == BasicType::Reference) {
    masm.mov(kHolder, KILN_MEMBER(kField, Field, holder));
    masm.mov(kHolder, KILN_MEMBER(kHolder, Class, mirror));
  }
  masm.store_value(ptr(rcx), kTop, type, kHolder);
  masm.test(byte_ptr(kField, offsetof(Field, access)), AccessFlags::kVolatile);
  masm.short_().jz(done);
  fence(masm);
  masm.bind(done);
}

void define_stores(TemplateAssembler& masm, size_t index) {
  const BasicType type = kStoredTypes[index];
  for (const Quick first : {Quick::put_field_boolean, Quick::put_volatile_field_boolean}) {
    masm.define(first + index, [=, &masm] {
      masm.pop_value(kTop, slot_count(type));
      masm.store_value(pop_field_of_object(masm), kTop, type, kHolder);
      if (first == Quick::put_volatile_field_boolean) fence(masm);
    });
  }
  masm.define(Quick::put_static_boolean + index, [&masm, type] { put_static(masm, type); });
}

}  // namespace

void define_field_templates(TemplateAssembler& masm) {
  for (Opcode opcode = Opcode::getstatic; opcode <= Opcode::putfield; opcode = opcode + 1) {
    masm.define_spilled(opcode, [&] { masm.link_and_run(); });
  }
  for (size_t index = 0; index < kLoadedTypes.size(); ++index) define_loads(masm, index);
  for (size_t index = 0; index < kStoredTypes.size(); ++index) define_stores(masm, index);
}

}  // namespace kiln::interpreter
