#include "runtime/execution/typed_access.h"

#include "gc/barrier.h"

namespace kiln {
namespace {

// Calls `access` with an atomic view of the primitive value at `address`.
template <typename Access>
auto with_cell(uintptr_t address, BasicType type, const Access& access) {
  switch (byte_size(type)) {
    case 1:
      return access(std::atomic_ref(*pointer_to<uint8_t>(address)));
    case 2:
      return access(std::atomic_ref(*pointer_to<uint16_t>(address)));
    case 4:
      return access(std::atomic_ref(*pointer_to<uint32_t>(address)));
    default:
      return access(std::atomic_ref(*pointer_to<uint64_t>(address)));
  }
}

uintptr_t field_address(Object* object, const Field& field) {
  return field.access.is_static() ? field.static_address() : address_of(object) + field.offset;
}

uintptr_t element_address(Array& array, size_t index) {
  return address_of(&array) + Array::kElementsOffset + (index << array.klass().element_shift);
}

}  // namespace

Slot read_value(uintptr_t address, BasicType type) {
  const Slot bits = with_cell(address, type, [](auto cell) -> Slot { return cell.load(); });
  return type == BasicType::Reference ? to_slot(expand(static_cast<Compressed>(bits))) : normalize(type, bits);
}

void write_value(Object& owner, uintptr_t address, BasicType type, Slot value) {
  if (type == BasicType::Reference) {
    gc::store_reference(owner, *pointer_to<Compressed>(address), from_slot<Object*>(value));
  } else {
    const Slot bits = type == BasicType::Boolean ? value & 1 : value;
    with_cell(address, type, [&](auto cell) { cell.store(bits, std::memory_order_release); });
  }
}

Slot read_field(Object* object, const Field& field) { return read_value(field_address(object, field), field.type); }

void write_field(Object* object, const Field& field, Slot value) {
  write_value(field.access.is_static() ? *field.holder->mirror : *object, field_address(object, field), field.type,
              value);
  if (field.access.is_volatile()) std::atomic_thread_fence(std::memory_order_seq_cst);
}

Slot read_element(Array& array, size_t index) {
  return read_value(element_address(array, index), array.klass().component->type);
}

void write_element(Array& array, size_t index, Slot value) {
  write_value(array, element_address(array, index), array.klass().component->type, value);
}

Slot normalize(BasicType type, Slot bits) {
  switch (type) {
    case BasicType::Boolean:
      return to_slot(from_slot<bool>(bits));
    case BasicType::Byte:
      return to_slot(from_slot<int8_t>(bits));
    case BasicType::Char:
      return to_slot(from_slot<uint16_t>(bits));
    case BasicType::Short:
      return to_slot(from_slot<int16_t>(bits));
    case BasicType::Int:
      return to_slot(from_slot<int32_t>(bits));
    case BasicType::Float:
      return to_slot(from_slot<uint32_t>(bits));
    default:
      return bits;
  }
}

}  // namespace kiln
