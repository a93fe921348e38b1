// Templates for fields. An access to a field of null faults, and the fault handler throws.

#include "interpreter/x64/template_assembler.h"

namespace kiln::interpreter {

namespace {

constexpr Gp kOffset = rcx;
constexpr Gp kHolder = rdx;
constexpr int kLength = 3;

void link_and_run(TemplateAssembler& masm) {
  const Label is_far = masm.newLabel();
  masm.call_vm(runtime_call<link_field>);
  masm.movzx(ebx, kScratch.r8());
  masm.mov(kOffset, kScratch);
  masm.shr(kOffset, 8);
  masm.short_().jnz(is_far);
  masm.dispatch_opcode(rbx);
  masm.bind(is_far);
  masm.dispatch_long_form(rbx);
}

// A volatile store must be seen before any later load. Of x86's fences, a locked instruction is the quickest.
void fence(TemplateAssembler& masm) { masm.lock().add(dword_ptr(rsp, -64), 0); }

// Defines an access with its offset in the operand, and with a far one, which null plus the offset might not fault on.
void define_instance_access(TemplateAssembler& masm, Quick form, FunctionRef<void(bool is_far)> access) {
  masm.define({form, kLength}, [&] {
    masm.load_operand(kOffset);
    access(false);
  });
  masm.define_long_form({form, kLength}, [&] { access(true); });
}

Mem pop_field_of_object(TemplateAssembler& masm, bool is_far) {
  masm.pop_value(kHolder);
  if (is_far) masm.load_class(rbx, kHolder);
  return ptr(kHolder, kOffset);
}

// Leaves the Field in rbx.
Mem find_static_field(TemplateAssembler& masm) {
  masm.load_resolved(rbx);
  masm.mov(kOffset.r32(), KILN_MEMBER(rbx, Field, offset));
  return ptr(kOffset);
}

void define_loads(TemplateAssembler& masm, size_t index) {
  const BasicType type = kLoadedTypes[index];
  define_instance_access(masm, Quick::get_field + index, [&](bool is_far) {
    masm.load_value(kTop, pop_field_of_object(masm, is_far), type);
    masm.produce(slot_count(type));
  });
  masm.define_spilled({Quick::get_static + index, kLength}, [&] {
    masm.load_value(kTop, find_static_field(masm), type);
    masm.produce(slot_count(type));
  });
}

void define_stores(TemplateAssembler& masm, size_t index) {
  const BasicType type = kStoredTypes[index];
  for (const Quick first : {Quick::put_field, Quick::put_volatile_field}) {
    define_instance_access(masm, first + index, [&](bool is_far) {
      masm.pop_value(kTop, slot_count(type));
      masm.store_value(pop_field_of_object(masm, is_far), kTop, type, kHolder);
      if (first == Quick::put_volatile_field) fence(masm);
    });
  }
  masm.define({Quick::put_static + index, kLength}, [&] {
    const Label done = masm.newLabel();
    masm.pop_value(kTop, slot_count(type));
    const Mem place = find_static_field(masm);
    if (type == BasicType::Reference) {
      masm.mov(kHolder, KILN_MEMBER(rbx, Field, holder));
      masm.mov(kHolder, KILN_MEMBER(kHolder, Class, mirror));
    }
    masm.store_value(place, kTop, type, kHolder);
    masm.test(byte_ptr(rbx, offsetof(Field, access)), AccessFlags::kVolatile);
    masm.short_().jz(done);
    fence(masm);
    masm.bind(done);
  });
}

}  // namespace

void generate_field_templates(TemplateAssembler& masm) {
  masm.define_spilled(Opcode::getfield, [&] { link_and_run(masm); });
  for (const Opcode opcode : {Opcode::putfield, Opcode::getstatic, Opcode::putstatic})
    masm.define_same(opcode, Opcode::getfield);
  for (size_t index = 0; index < kLoadedTypes.size(); ++index) define_loads(masm, index);
  for (size_t index = 0; index < kStoredTypes.size(); ++index) define_stores(masm, index);
}

}  // namespace kiln::interpreter
