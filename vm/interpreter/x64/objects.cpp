// Templates for objects and arrays: allocation, elements, type tests and monitors.

#include "interpreter/slow_paths.h"
#include "interpreter/x64/template_assembler.h"
#include "runtime/errors.h"
#include "x64/heap_access.h"

namespace kiln::interpreter {

namespace {

constexpr Gp kArray = rdx;
constexpr Gp kIndex = rcx;

// In the order of the opcodes from iaload, and from iastore.
constexpr std::array kElementTypes{BasicType::Int,       BasicType::Long, BasicType::Float, BasicType::Double,
                                   BasicType::Reference, BasicType::Byte, BasicType::Char,  BasicType::Short};

// Pops an index and an array, and checks both. A negative index is a large one without its sign.
Mem pop_element(TemplateAssembler& masm, BasicType type) {
  masm.pop_value(kIndex);
  masm.pop_value(kArray);
  masm.mov(kIndex.r32(), kIndex.r32());
  masm.cmp(kIndex.r32(), KILN_MEMBER(kArray, Array, length));
  masm.jae(masm.out_of_line([&masm] {
    masm.throw_from_vm(runtime_call<raise_bad_index>, {kIndex, KILN_MEMBER(kArray, Array, length)});
  }));
  return ptr(kArray, kIndex, std::countr_zero(static_cast<unsigned>(byte_size(type))), Array::kElementsOffset);
}

void load_component_class(TemplateAssembler& masm, Gp into) {
  masm.load_class(into, kArray);
  masm.mov(into, KILN_MEMBER(into, Class, component));
}

void check_stored_value(TemplateAssembler& masm, BasicType type) {
  const Label fits = masm.newLabel();
  if (type == BasicType::Reference) {
    masm.test(kTop, kTop);
    masm.jz(fits);
    masm.load_class(rbx, kTop);
    load_component_class(masm, rsi);
    masm.check_subtype(rbx, rsi, rdi,
                       masm.out_of_line([&masm] { masm.throw_from_vm(runtime_call<raise_bad_array_store>, {kTop}); }));
  } else if (type == BasicType::Byte) {
    // bastore also serves arrays of booleans, which keep one bit.
    load_component_class(masm, rsi);
    masm.cmp(KILN_MEMBER(rsi, Class, type), static_cast<char>(BasicType::Boolean));
    masm.short_().jne(fits);
    masm.and_(eax, 1);
  }
  masm.bind(fits);
}

void define_elements(TemplateAssembler& masm) {
  for (int index = 0; index < std::ssize(kElementTypes); ++index) {
    const BasicType type = kElementTypes[index];
    masm.define(Opcode::iaload + index, [&] {
      masm.load_value(kTop, pop_element(masm, type), type);
      masm.produce(slot_count(type));
    });
    masm.define(Opcode::iastore + index, [&] {
      masm.pop_value(kTop, slot_count(type));
      const Mem element = pop_element(masm, type);
      check_stored_value(masm, type);
      masm.store_value(element, kTop, type, kArray);
    });
  }
  masm.define(Opcode::arraylength, [&] {
    masm.pop_value(kTop);
    masm.mov(eax, KILN_MEMBER(kTop, Array, length));
    masm.produce();
  });
}

void allocate_in_runtime(TemplateAssembler& masm, RuntimeCall function) {
  masm.call_vm(function, {rcx});  // an array's length
  masm.mov(kTop, kScratch);
  masm.produce();
}

Label slow_allocation(TemplateAssembler& masm, RuntimeCall function) {
  return masm.out_of_line([&masm, function] {
    allocate_in_runtime(masm, function);
    masm.next();
  });
}

void make_array_inline(TemplateAssembler& masm, Opcode opcode) {
  masm.pop_value(rcx);
  const Label slow = slow_allocation(masm, runtime_call<make_array>);
  if (opcode == Opcode::newarray) {
    masm.load_operand(rbx, 1);
    masm.mov(rbx, qword_ptr_abs(address_of(primitive_array_classes.data()), rbx, 3));
  } else {
    masm.load_resolved(rbx);
    masm.test(rbx, rbx);
    masm.jz(slow);
    masm.mov(rbx, KILN_MEMBER(rbx, Class, array_class));
  }
  masm.test(rbx, rbx);
  masm.jz(slow);
  x64::allocate_array(masm, kTop, rbx, rcx, rdx, slow);
  masm.produce();
}

void define_allocations(TemplateAssembler& masm) {
  masm.define_spilled(Opcode::new_, [&] { allocate_in_runtime(masm, runtime_call<make_instance>); });
  masm.define_spilled({Quick::new_initialized, 3}, [&] {
    masm.load_resolved(rbx);
    x64::allocate_instance(masm, kTop, rbx, rdx, slow_allocation(masm, runtime_call<make_instance>));
    masm.produce();
  });
  for (const Opcode opcode : {Opcode::newarray, Opcode::anewarray}) {
    masm.define_spilled(opcode, [&] { make_array_inline(masm, opcode); });
  }
  masm.define_spilled(Opcode::multianewarray, [&] {
    allocate_in_runtime(masm, runtime_call<make_multi_array>);
    masm.movzx(ecx, byte_ptr(kInstruction, 3));
    masm.lea(rsp, ptr(rsp, rcx, 3));
  });
}

// Falls through if the object in kTop is of the operand's class, which is left in rsi.
// The class is resolved only when an object needs it.
void test_type(TemplateAssembler& masm, Label is_null, Label is_other) {
  masm.test(kTop, kTop);
  masm.jz(is_null);
  masm.load_resolved(rsi);
  masm.test(rsi, rsi);
  masm.jz(masm.out_of_line([&masm] {
    masm.push(kTop);
    masm.call_vm(runtime_call<resolve_tested_class>);
    masm.dispatch();
  }));
  masm.load_class(rbx, kTop);
  masm.check_subtype(rbx, rsi, rdi, is_other);
}

void define_type_tests(TemplateAssembler& masm) {
  masm.define(Opcode::checkcast, [&] {
    const Label passes = masm.newLabel();
    masm.pop_value(kTop);
    test_type(masm, passes, masm.out_of_line([&masm] {
      masm.throw_from_vm(runtime_call<raise_bad_cast>, {kTop, rsi});
    }));
    masm.bind(passes);
    masm.produce();
  });
  masm.define(Opcode:: instanceof, [&] {
    const Label no = masm.newLabel();
    masm.pop_value(kTop);
    test_type(masm, no, no);
    masm.mov(eax, 1);
    masm.produce();
    masm.next();
    masm.bind(no);
    masm.xor_(eax, eax);
    masm.next();
  });
}

void define_monitor_operation(TemplateAssembler& masm, Opcode opcode, RuntimeCall function) {
  masm.define(opcode, [&] {
    masm.pop_value(kTop);
    masm.call_vm(function, {kTop});
  });
}

}  // namespace

void generate_object_templates(TemplateAssembler& masm) {
  define_elements(masm);
  define_allocations(masm);
  define_type_tests(masm);
  define_monitor_operation(masm, Opcode::monitorenter, runtime_call<enter_monitor>);
  define_monitor_operation(masm, Opcode::monitorexit, runtime_call<exit_monitor>);
}

}  // namespace kiln::interpreter
