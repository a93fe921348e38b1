#include "jdk-stubs/support/values.h"

#include <algorithm>
#include <cstring>

#include "jdk-stubs/support/known.h"
#include "model/loader.h"
#include "runtime/loading/class_loading.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

struct BoxClass {
  constexpr BoxClass(BasicType type, const char* name) : type(type), klass(name), value(klass, "value") {}

  BasicType type;
  KnownClass klass;
  KnownOffset value;
};

constinit BoxClass box_classes[] = {
    {BasicType::Int, "java/lang/Integer"},    {BasicType::Long, "java/lang/Long"},
    {BasicType::Double, "java/lang/Double"},  {BasicType::Boolean, "java/lang/Boolean"},
    {BasicType::Char, "java/lang/Character"}, {BasicType::Float, "java/lang/Float"},
    {BasicType::Byte, "java/lang/Byte"},      {BasicType::Short, "java/lang/Short"},
};

BoxClass& box_class_for(BasicType primitive) { return *std::ranges::find(box_classes, primitive, &BoxClass::type); }

BoxClass* box_class_of(const Object& object) {
  const Class& klass = object.klass();
  if (!klass.loader->is_bootstrap()) return nullptr;
  for (BoxClass& candidate : box_classes) {
    if (klass.name == candidate.klass.name()) return &candidate;
  }
  return nullptr;
}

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

Slot read(uintptr_t address, BasicType type) {
  const Slot bits = with_cell(address, type, [](auto cell) -> Slot { return cell.load(); });
  return type == BasicType::Reference ? to_slot(expand(static_cast<Compressed>(bits))) : normalize(type, bits);
}

void write(Object& owner, uintptr_t address, BasicType type, Slot value) {
  if (type == BasicType::Reference) {
    gc::store_reference(owner, *pointer_to<Compressed>(address), from_slot<Object*>(value));
  } else {
    const Slot bits = type == BasicType::Boolean ? value & 1 : value;
    with_cell(address, type, [&](auto cell) { cell.store(bits, std::memory_order_release); });
  }
}

uintptr_t field_address(Object* object, const Field& field) {
  return field.access.is_static() ? field.static_address() : address_of(object) + field.offset;
}

uintptr_t element_address(Array& array, size_t index) {
  return address_of(&array) + Array::kElementsOffset + (index << array.klass().element_shift);
}

}  // namespace

Slot read_field(Object* object, const Field& field) { return read(field_address(object, field), field.type); }

void write_field(Object* object, const Field& field, Slot value) {
  write(field.access.is_static() ? *field.holder->mirror : *object, field_address(object, field), field.type, value);
  if (field.access.is_volatile()) std::atomic_thread_fence(std::memory_order_seq_cst);
}

Slot read_element(Array& array, size_t index) {
  return read(element_address(array, index), array.klass().component->type);
}

void write_element(Array& array, size_t index, Slot value) {
  write(array, element_address(array, index), array.klass().component->type, value);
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

Result<Object*> box(Thread& thread, BasicType type, Slot value) {
  if (type == BasicType::Void) return nullptr;
  if (type == BasicType::Reference) return from_slot<Object*>(value);
  BoxClass& box_class = box_class_for(type);
  Object* object = KILN_TRY(box_class.klass.allocate(thread));
  write(*object, address_of(object) + box_class.value.offset(), type, value);
  return object;
}

BasicType boxed_type(const Object& object) {
  const BoxClass* box_class = box_class_of(object);
  return box_class == nullptr ? BasicType::Reference : box_class->type;
}

Slot unbox(Object& box) {
  BoxClass& box_class = *box_class_of(box);
  return read(address_of(&box) + box_class.value.offset(), box_class.type);
}

std::string_view box_class_name(BasicType primitive) { return box_class_for(primitive).klass.name(); }

Result<Array*> new_primitive_array(Thread& thread, BasicType element, size_t length) {
  return new_array(thread, primitive_array_class(element), static_cast<int32_t>(length));
}

Result<Array*> new_byte_array(Thread& thread, Bytes bytes) {
  Array* array = KILN_TRY(new_primitive_array(thread, BasicType::Byte, bytes.size()));
  std::ranges::copy(bytes, array->elements<uint8_t>().begin());
  return array;
}

Result<Array*> new_object_array(Thread& thread, Class& component, std::span<Object* const> objects) {
  Class* array_class = KILN_TRY(array_class_of(thread, component));
  Array* array = KILN_TRY(new_array(thread, *array_class, static_cast<int32_t>(objects.size())));
  for (size_t index = 0; index < objects.size(); ++index) gc::store_element(*array, index, objects[index]);
  return array;
}

}  // namespace kiln::jdk
