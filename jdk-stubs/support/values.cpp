#include "jdk-stubs/support/values.h"

#include <algorithm>

#include "model/library_layout.h"
#include "runtime/errors.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kDirectByteBuffer("java/nio/DirectByteBuffer");
constinit KnownConstructor kNewDirectBuffer(kDirectByteBuffer, "(JI)V");

}  // namespace

Result<Object*> allocate_instance(Thread& thread, Class& klass) {
  if (klass.file == nullptr || klass.is_interface() || klass.access.is_abstract()) {
    return raise(thread, Error::InstantiationException, klass.java_name());
  }
  if (&klass == library_layout.class_class) return raise(thread, Error::IllegalAccessException, klass.java_name());
  if (!klass.is_initialized()) KILN_TRY(initialize_class(thread, klass));
  return new_instance(thread, klass);
}

Result<Object*> new_direct_buffer(Thread& thread, void* address, int64_t capacity) {
  return kNewDirectBuffer(thread, address, static_cast<int32_t>(capacity));
}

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
