#include "interpreter/quickening.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <limits>

#include "interpreter/current_instruction.h"
#include "runtime/loading/resolution.h"
#include "runtime/memory/allocation.h"

namespace kiln::interpreter {

namespace {

void rewrite(uint8_t& opcode, Quick form) {
  std::atomic_ref(opcode).store(static_cast<uint8_t>(form), std::memory_order_release);
}

// The place of a type's form in its run.
size_t form_index(BasicType type, bool is_load) {
  if (type == BasicType::Float) type = BasicType::Int;
  if (type == BasicType::Double) type = BasicType::Long;
  if (is_load && type == BasicType::Boolean) type = BasicType::Byte;
  if (!is_load && type == BasicType::Char) type = BasicType::Short;
  const auto& types = is_load ? kLoadedTypes : kStoredTypes;
  return std::ranges::find(types, type) - types.begin();
}

Quick form_for(Opcode opcode, const Field& field) {
  switch (opcode) {
    case Opcode::getfield:
      return Quick::get_field + form_index(field.type, true);
    case Opcode::putfield:
      return (field.access.is_volatile() ? Quick::put_volatile_field : Quick::put_field) +
             form_index(field.type, false);
    case Opcode::getstatic:
      return Quick::get_static + form_index(field.type, true);
    default:
      return Quick::put_static + form_index(field.type, false);
  }
}

Quick form_for(const CallSite& site) {
  switch (site.dispatch.load()) {
    case Dispatch::Direct:
      return Quick::invoke_direct;
    case Dispatch::Virtual:
      return Quick::invoke_virtual;
    case Dispatch::Interface:
      return Quick::invoke_interface;
    default:
      return site.appendix == nullptr ? Quick::invoke_static : Quick::invoke_with_appendix;
  }
}

}  // namespace

Result<uint64_t> link_field(Thread& thread) {
  const CurrentInstruction current(thread);
  const Field& field = *KILN_TRY(link_field_access(thread, current.method, current.opcode(), current.pool_index()));
  const Quick form = form_for(current.opcode(), field);
  uint8_t* code = current.frame.instruction;
  if (field.access.is_static()) {
    if (field.holder->is_initialized()) rewrite(*code, form);
  } else if (field.offset <= std::numeric_limits<uint16_t>::max()) {
    const auto offset = static_cast<uint16_t>(field.offset);
    std::memcpy(code + 1, &offset, sizeof offset);
    rewrite(*code, form);
  } else {
    return uint64_t{field.offset} << 8 | static_cast<uint8_t>(form);
  }
  return static_cast<uint8_t>(form);
}

Result<Quick> link_invoke(Thread& thread) {
  const CurrentInstruction current(thread);
  CallSite& site = current.method.call_site(current.bci());
  KILN_TRY(link_call(thread, current.method, site));
  const Quick form = form_for(site);
  uint8_t* code = current.frame.instruction;
  if (info(site.opcode).operands == Operands::PoolPadded) rewrite(code[3], Quick::skip_padding);
  if (form != Quick::invoke_static || site.target->holder->is_initialized()) rewrite(*code, form);
  return form;
}

Result<Slot> load_constant(Thread& thread) {
  using classfile::Tag;
  const CurrentInstruction current(thread);
  const PoolIndex index = current.pool_index();
  const Slot value = KILN_TRY(resolve_constant(thread, current.holder, index));
  std::atomic<void*>& entry = current.holder.resolved_entries[static_cast<size_t>(index)];
  // A number needs no resolving, so its entry is free to hold its bits.
  const Tag tag = current.holder.pool().tag(index);
  if (tag >= Tag::Integer && tag <= Tag::Double) entry = from_slot<void*>(value);
  if (tag == Tag::Class) {
    rewrite(*current.frame.instruction, current.opcode() == Opcode::ldc ? Quick::ldc_class : Quick::ldc_w_class);
  } else if (to_slot(entry.load()) == value) {
    rewrite(*current.frame.instruction, Quick::ldc + distance(Opcode::ldc, current.opcode()));
  }
  return value;
}

Result<Object*> make_instance(Thread& thread) {
  const CurrentInstruction current(thread);
  Class& klass = *KILN_TRY(link_new(thread, current.holder, current.pool_index()));
  if (klass.is_initialized() && !klass.has_finalizer) rewrite(*current.frame.instruction, Quick::new_initialized);
  return new_instance(thread, klass);
}

void restore_initialization_checks(Method& method) {
  const Class& holder = *method.holder;
  classfile::for_each_instruction(method.code().bytecode, [&](const classfile::Instruction& instruction) {
    const Opcode opcode = instruction.opcode();
    uint8_t& form = method.quick_code[instruction.bci()];
    if (form == static_cast<uint8_t>(opcode)) return;
    const Class* needed = nullptr;
    if (opcode == Opcode::getstatic || opcode == Opcode::putstatic)
      needed = holder.resolved<Field>(instruction.pool_index())->holder;
    if (opcode == Opcode::invokestatic) needed = method.call_site(instruction.bci()).target->holder;
    if (opcode == Opcode::new_) needed = holder.resolved<Class>(instruction.pool_index());
    if (needed != nullptr && !needed->is_initialized()) form = static_cast<uint8_t>(opcode);
  });
}

}  // namespace kiln::interpreter
