// Templates for objects and arrays: allocation, elements, type tests and monitors.

#include "interpreter/quickening.h"
#include "interpreter/slow_paths.h"
#include "interpreter/x64/template_assembler.h"
#include "runtime/errors.h"
#include "runtime/memory/allocation.h"
#include "x64/allocation.h"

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
    masm.throw_from_vm(brief_call<raise_bad_index>, {kIndex, KILN_MEMBER(kArray, Array, length)});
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
                       masm.out_of_line([&masm] { masm.throw_from_vm(brief_call<raise_bad_array_store>, {kTop}); }));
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
    if (type == BasicType::Float || type == BasicType::Double) continue;  // translated to their integer twins
    masm.define(Opcode::iaload + index, [&masm, type] {
      masm.load_value(kTop, pop_element(masm, type), type);
      masm.produce(slot_count(type));
    });
    masm.define(Opcode::iastore + index, [&masm, type] {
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
  masm.call_vm(function, {rbx, rcx});  // the class and an array's length
  masm.mov(kTop, kScratch);
}

// `allocate_inline` finds the class in rbx.
void allocate(TemplateAssembler& masm, RuntimeCall slow_path, FunctionRef<void(Label slow)> allocate_inline) {
  const Label done = masm.newLabel();
  masm.mov(ebx, kOperand);
  allocate_inline(masm.out_of_line([=, &masm] {
    allocate_in_runtime(masm, slow_path);
    masm.jmp(done);
  }));
  masm.bind(done);
  masm.produce();
}

void define_allocations(TemplateAssembler& masm) {
  masm.define_spilled(Opcode::new_, [&] {
    allocate_in_runtime(masm, runtime_call<make_instance>);
    masm.produce();
  });
  masm.define_spilled(Quick::new_instance, [&] {
    allocate(masm, runtime_call<new_instance, kAllocationDepth>,
             [&](Label slow) { x64::allocate_instance(masm, kTop, rbx, rdx, slow); });
  });
  for (const Opcode opcode : {Opcode::newarray, Opcode::anewarray})
    masm.define_spilled(opcode, [&] { masm.link_and_run(); });
  masm.define_spilled(Quick::new_array, [&] {
    masm.pop_value(rcx);
    allocate(masm, runtime_call<new_array, kAllocationDepth>,
             [&](Label slow) { x64::allocate_array(masm, kTop, rbx, rcx, rdx, slow); });
  });
  masm.define_spilled(Opcode::multianewarray, [&] {
    allocate_in_runtime(masm, brief_call<make_multi_array>);
    masm.mov(ecx, kOperand);
    masm.lea(rsp, ptr(rsp, rcx, 3));
    masm.produce();
  });
}

// Falls through if the object in kTop is of the operand's class, which is left in rsi.
void test_type(TemplateAssembler& masm, Label is_null, Label is_other) {
  masm.test(kTop, kTop);
  masm.jz(is_null);
  masm.mov(esi, kOperand);
  masm.load_class(rbx, kTop);
  masm.check_subtype(rbx, rsi, rdi, is_other);
}

void define_type_tests(TemplateAssembler& masm) {
  // The class is resolved only when an object needs it. Null stays on the stack as either result.
  for (const Opcode opcode : {Opcode::checkcast, Opcode:: instanceof }) {
    masm.define_spilled(opcode, [&] {
      masm.cmp(qword_ptr(rsp), 0);
      masm.jne(masm.out_of_line([&] { masm.link_and_run(); }));
    });
  }
  masm.define(Quick::cast, [&] {
    const Label passes = masm.newLabel();
    masm.pop_value(kTop);
    test_type(masm, passes, masm.out_of_line([&] { masm.throw_from_vm(brief_call<raise_bad_cast>, {kTop, rsi}); }));
    masm.bind(passes);
    masm.produce();
  });
  masm.define(Quick::is_instance, [&] {
    const Label decided = masm.newLabel();
    masm.pop_value(kTop);
    masm.xor_(ecx, ecx);
    test_type(masm, decided, decided);
    masm.inc(ecx);
    masm.bind(decided);
    masm.mov(eax, ecx);
    masm.produce();
  });
}

void define_monitor_operation(TemplateAssembler& masm, Opcode opcode, RuntimeCall function) {
  masm.define_spilled(opcode, [&masm, function] {
    masm.pop_value(kTop);
    masm.call_vm(function, {kTop});
  });
}

}  // namespace

void define_object_templates(TemplateAssembler& masm) {
  define_elements(masm);
  define_allocations(masm);
  define_type_tests(masm);
  define_monitor_operation(masm, Opcode::monitorenter, runtime_call<enter_monitor>);
  define_monitor_operation(masm, Opcode::monitorexit, brief_call<exit_monitor>);
}

}  // namespace kiln::interpreter
