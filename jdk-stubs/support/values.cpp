#include "jdk-stubs/support/values.h"

#include <algorithm>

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

}  // namespace

Result<Object*> box(Thread& thread, BasicType type, Slot value) {
  if (type == BasicType::Void) return nullptr;
  if (type == BasicType::Reference) return from_slot<Object*>(value);
  BoxClass& box_class = box_class_for(type);
  Object* object = KILN_TRY(box_class.klass.allocate(thread));
  write_value(*object, address_of(object) + box_class.value.offset(), type, value);
  return object;
}

BasicType boxed_type(const Object& object) {
  const BoxClass* box_class = box_class_of(object);
  return box_class == nullptr ? BasicType::Reference : box_class->type;
}

Slot unbox(Object& box) {
  BoxClass& box_class = *box_class_of(box);
  return read_value(address_of(&box) + box_class.value.offset(), box_class.type);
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
