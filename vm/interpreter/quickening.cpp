#include "interpreter/quickening.h"

#include <algorithm>
#include <atomic>

#include "base/arena.h"
#include "interpreter/current_instruction.h"
#include "interpreter/superinstructions.h"
#include "runtime/errors.h"
#include "runtime/execution/stubs.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/resolution.h"
#include "runtime/memory/allocation.h"

namespace kiln::interpreter {

namespace {

struct Linked {
  Quick form;
  uintptr_t operand;
  const Class* must_be_initialized = nullptr;
};

// The new form may complete a superinstruction that starts here or a little earlier.
void rewrite(const Method& method, Cell& cell, Form form) {
  std::atomic_ref(cell.form).store(form.number, std::memory_order_release);
  const std::span<Cell> cells = cells_of(method);
  const size_t index = &cell - cells.data();
  for (size_t back = 0; back < kLongestSequence && back <= index; ++back) fuse(cells.subspan(index - back));
}

Quick quicken(const CurrentInstruction& current, const Linked& linked) {
  Cell& cell = *current.frame.instruction;
  cell.operand = static_cast<int32_t>(linked.operand);
  if (linked.must_be_initialized == nullptr || linked.must_be_initialized->is_initialized())
    rewrite(current.method, cell, linked.form);
  return linked.form;
}

// The place of a type's form in its family.
size_t form_index(BasicType type, bool is_load) {
  if (type == BasicType::Float) type = BasicType::Int;
  if (type == BasicType::Double) type = BasicType::Long;
  if (is_load && type == BasicType::Boolean) type = BasicType::Byte;
  if (!is_load && type == BasicType::Char) type = BasicType::Short;
  const auto& types = is_load ? kLoadedTypes : kStoredTypes;
  return std::ranges::find(types, type) - types.begin();
}

Result<Linked> link_field(Thread& thread, const CurrentInstruction& current) {
  const Opcode opcode = current.opcode();
  const Field& field = *KILN_TRY(link_field_access(thread, current.method, opcode, current.pool_index()));
  const size_t index = form_index(field.type, opcode == Opcode::getfield || opcode == Opcode::getstatic);
  if (opcode == Opcode::getstatic) return Linked{Quick::get_static_byte + index, field.static_address(), field.holder};
  if (opcode == Opcode::putstatic) return Linked{Quick::put_static_boolean + index, address_of(&field), field.holder};
  if (field.offset >= kNullFaultRange) {
    return raise(thread, Error::LinkageError, "Kiln reaches only the first ", kNullFaultRange,
                 " bytes of an instance, and ", field.holder->java_name(), '.', field.name, " lies beyond");
  }
  if (opcode == Opcode::getfield) return Linked{Quick::get_field_byte + index, field.offset};
  return Linked{(field.access.is_volatile() ? Quick::put_volatile_field_boolean : Quick::put_field_boolean) + index,
                field.offset};
}

Result<Linked> link_invoke(Thread& thread, const CurrentInstruction& current) {
  CallSite& site = call_site_of(*current.frame.instruction);
  KILN_TRY(link_call(thread, current.method, site));
  switch (site.dispatch.load()) {
    case Dispatch::Direct:
      return Linked{Quick::invoke_direct, address_of(&site)};
    case Dispatch::Virtual:
      return Linked{Quick::invoke_virtual, address_of(&site)};
    case Dispatch::Interface:
      return Linked{Quick::invoke_interface, address_of(&site)};
    default:
      return Linked{site.appendix == nullptr ? Quick::invoke_static : Quick::invoke_with_appendix, address_of(&site),
                    site.target->holder};
  }
}

Result<Linked> link(Thread& thread, const CurrentInstruction& current) {
  const Opcode opcode = current.opcode();
  if (info(opcode).flow == Flow::Invoke) return link_invoke(thread, current);
  if (opcode >= Opcode::getstatic && opcode <= Opcode::putfield) return link_field(thread, current);
  if (opcode == Opcode::newarray)
    return Linked{Quick::new_array, address_of(&primitive_array_class(newarray_type(current.immediate())))};
  Class* klass = KILN_TRY(resolve_class(thread, current.holder, current.pool_index()));
  if (opcode == Opcode::anewarray)
    return Linked{Quick::new_array, address_of(KILN_TRY(array_class_of(thread, *klass)))};
  return Linked{opcode == Opcode::checkcast ? Quick::cast : Quick::is_instance, address_of(klass)};
}

}  // namespace

Result<Quick> link_instruction(Thread& thread) {
  const CurrentInstruction current(thread);
  return quicken(current, KILN_TRY(link(thread, current)));
}

Result<Slot> load_constant(Thread& thread) {
  using classfile::Tag;
  const CurrentInstruction current(thread);
  const PoolIndex index = current.pool_index();
  const Slot value = KILN_TRY(resolve_constant(thread, current.holder, index));
  const classfile::ConstantPool& pool = current.holder.pool();
  const bool is_number = pool.tag(index) == Tag::Dynamic
                             ? basic_type_of(pool.member(index).descriptor.view()[0]) != BasicType::Reference
                             : pool.tag(index) <= Tag::Double;
  if (current.opcode() == Opcode::ldc2_w) {
    quicken(current, {Quick::constant_long, address_of(current.holder.arena->make<Slot>(value))});
  } else if (is_number) {
    quicken(current, {Quick::constant, value});
  } else {
    quicken(current, {Quick::constant_reference, static_cast<uintptr_t>(compress(from_slot<Object*>(value)))});
  }
  return value;
}

Result<Object*> make_instance(Thread& thread) {
  const CurrentInstruction current(thread);
  Class& klass = *KILN_TRY(link_new(thread, current.holder, current.pool_index()));
  quicken(current, {Quick::new_instance, address_of(&klass), &klass});
  return new_instance(thread, klass);
}

void restore_initialization_checks(Method& method) {
  const Class& holder = *method.holder;
  for (Cell& cell : cells_of(method)) {
    const classfile::Instruction instruction(method.code().bytecode, cell.bci);
    const Opcode opcode = instruction.opcode();
    if (plain_form(cell) == opcode) continue;
    const Class* needed = nullptr;
    if (opcode == Opcode::getstatic || opcode == Opcode::putstatic)
      needed = holder.resolved<Field>(instruction.pool_index())->holder;
    if (opcode == Opcode::invokestatic) needed = call_site_of(cell).target->holder;
    if (opcode == Opcode::new_) needed = holder.resolved<Class>(instruction.pool_index());
    if (needed != nullptr && !needed->is_initialized()) rewrite(method, cell, opcode);
  }
}

}  // namespace kiln::interpreter
