#include "jdk-stubs/support/boxes.h"

#include <algorithm>

#include "base/text.h"
#include "jdk-stubs/support/known.h"
#include "model/loader.h"
#include "runtime/execution/typed_access.h"
#include "runtime/loading/class_loading.h"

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

// A cache that has not been made yet has given nothing out.
Object* cached_box(const Class& box, Slot value) {
  const std::string_view name = box.name.view();
  Class* holder =
      find_loaded_class(*box.loader, Symbol::intern(concat(name, '$', name.substr(name.rfind('/') + 1), "Cache")));
  if (holder == nullptr || !holder->is_initialized()) return nullptr;
  Array& cache = *from_slot<Array*>(read_field(nullptr, known_field(*holder, "cache")));
  const int64_t lowest = name == "java/lang/Character" ? 0 : INT8_MIN;
  const uint64_t index = (name == "java/lang/Long" ? value : to_slot(from_slot<int32_t>(value))) - lowest;
  return index < static_cast<uint64_t>(cache.length) ? cache.reference_at(index) : nullptr;
}

}  // namespace kiln::jdk
