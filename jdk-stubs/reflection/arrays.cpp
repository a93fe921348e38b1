// java.lang.reflect.Array.
#include "classfile/limits.h"
#include "jdk-stubs/reflection/conversions.h"
#include "jdk-stubs/support/boxes.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/execution/typed_access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

Class& component_of(const Array& array) { return *array.klass().component; }

Result<Array*> as_array(Thread& thread, Object& object) {
  if (!object.klass().is_array()) return raise(thread, Error::IllegalArgumentException, "Argument is not an array");
  return static_cast<Array*>(&object);
}

Result<Array*> as_primitive_array(Thread& thread, Object& object) {
  Array* array = KILN_TRY(as_array(thread, object));
  if (component_of(*array).is_primitive()) return array;
  return raise(thread, Error::IllegalArgumentException, "Argument is not an array of primitive type");
}

Result<void> check_index(Thread& thread, const Array& array, int32_t index) {
  if (index < 0 || index >= array.length) return raise(thread, Error::ArrayIndexOutOfBoundsException);
  return {};
}

Result<int32_t> get_length(Thread& thread, Object& object) { return KILN_TRY(as_array(thread, object))->length; }

Result<Object*> get_element(Thread& thread, Object& object, int32_t index) {
  Array& array = *KILN_TRY(as_array(thread, object));
  KILN_TRY(check_index(thread, array, index));
  return box(thread, component_of(array).type, read_element(array, index));
}

// Here and below, the library names a primitive type by its code in the newarray instruction.
Result<Slot> get_primitive(Thread& thread, Object& object, int32_t index, uint8_t type_code) {
  Array& array = *KILN_TRY(as_primitive_array(thread, object));
  KILN_TRY(check_index(thread, array, index));
  return widen(thread, component_of(array).type, newarray_type(type_code), read_element(array, index));
}

Result<void> set_primitive(Thread& thread, Object& object, int32_t index, Slot bits, uint8_t type_code) {
  Array& array = *KILN_TRY(as_primitive_array(thread, object));
  KILN_TRY(check_index(thread, array, index));
  const BasicType type = newarray_type(type_code);
  write_element(array, index, KILN_TRY(widen(thread, type, component_of(array).type, normalize(type, bits))));
  return {};
}

Result<void> set_element(Thread& thread, Object& object, int32_t index, Object* value) {
  Array& array = *KILN_TRY(as_array(thread, object));
  const Class& component = component_of(array);
  if (component.is_primitive() && value == nullptr) return raise(thread, Error::IllegalArgumentException);
  KILN_TRY(check_index(thread, array, index));
  if (!component.is_primitive() && value != nullptr && !is_instance(value, component)) {
    return raise(thread, Error::IllegalArgumentException, "array element type mismatch");
  }
  write_element(array, index, KILN_TRY(convert_argument(thread, value, component)));
  return {};
}

// The class of an array of `element` that has a dimension for each length.
Result<Class*> array_class_for(Thread& thread, Class& element, std::span<const int32_t> lengths) {
  for (const int32_t length : lengths) {
    if (length < 0) return raise(thread, Error::NegativeArraySizeException, length);
  }
  const size_t dimensions = element.name.view().find_first_not_of('[') + lengths.size();
  if (element.type == BasicType::Void || dimensions > classfile::kMaxArrayDimensions) {
    return raise(thread, Error::IllegalArgumentException);
  }
  Class* klass = &element;
  for (size_t level = 0; level != lengths.size(); ++level) klass = KILN_TRY(array_class_of(thread, *klass));
  return klass;
}

Result<Array*> make_array(Thread& thread, Class& element, int32_t length) {
  Class* klass = element.array_class.load(std::memory_order_acquire);
  if (klass == nullptr) klass = KILN_TRY(array_class_for(thread, element, {&length, 1}));
  return new_array(thread, *klass, length);
}

Result<Array*> make_multi_array(Thread& thread, Class& element, Array& dimensions) {
  const std::span<const int32_t> given = dimensions.elements<int32_t>();
  if (given.empty() || given.size() > classfile::kMaxArrayDimensions)
    return raise(thread, Error::IllegalArgumentException);
  const std::vector lengths(given.begin(), given.end());  // another thread might change the array
  return new_multi_array(thread, *KILN_TRY(array_class_for(thread, element, lengths)), lengths);
}

constexpr Builtin kBuiltins[] = {builtin<get_length>("getLength"), builtin<get_element>("get"),
                                 builtin<set_element>("set"), builtin<make_array>("newArray")};
const BuiltinTable kTable("java/lang/reflect/Array", kBuiltins);

}  // namespace

KILN_ENTRY(JVM_GetArrayLength, get_length)
KILN_ENTRY(JVM_GetArrayElement, get_element)
KILN_ENTRY(JVM_GetPrimitiveArrayElement, get_primitive)
KILN_ENTRY(JVM_SetArrayElement, set_element)
KILN_ENTRY(JVM_SetPrimitiveArrayElement, set_primitive)
KILN_ENTRY(JVM_NewArray, make_array)
KILN_ENTRY(JVM_NewMultiArray, make_multi_array)

}  // namespace kiln::jdk
