// JNI's functions for arrays. An array knows its element's size, so one function serves all primitive types.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

int32_t length_of(Array& array) { return array.length; }

std::span<char> bytes_of(Array& array, size_t start, size_t count) {
  const int shift = array.klass().element_shift;
  return {array.elements<char>().data() + (start << shift), count << shift};
}

Result<std::span<char>> region_of(Thread& thread, Array& array, int32_t start, int32_t count) {
  if (count < 0) return raise(thread, Error::ArrayIndexOutOfBoundsException, "Length ", count, " is negative");
  if (start < 0 || start > array.length - count) {
    return raise(thread, Error::ArrayIndexOutOfBoundsException, "Array region ", start, "..", int64_t{start} + count,
                 " out of bounds for length ", array.length);
  }
  return bytes_of(array, start, count);
}

Result<void> get_region(Thread& thread, Array& array, int32_t start, int32_t count, char* buffer) {
  std::ranges::copy(KILN_TRY(region_of(thread, array, start, count)), buffer);
  return {};
}

Result<void> set_region(Thread& thread, Array& array, int32_t start, int32_t count, const char* buffer) {
  const std::span<char> region = KILN_TRY(region_of(thread, array, start, count));
  std::copy_n(buffer, region.size(), region.begin());
  return {};
}

// A copy, although the array cannot move: programs count on JNI_ABORT to discard their changes.
char* copy_elements(Array& array, jboolean* is_copy) {
  const std::span<char> bytes = bytes_of(array, 0, array.length);
  auto* copy = static_cast<char*>(std::malloc(bytes.size() + 1));
  if (copy != nullptr) std::ranges::copy(bytes, copy);
  if (is_copy != nullptr) *is_copy = JNI_TRUE;
  return copy;
}

void release_elements(Array& array, char* copy, jint mode) {
  const std::span<char> bytes = bytes_of(array, 0, array.length);
  if (mode != JNI_ABORT) std::copy_n(copy, bytes.size(), bytes.begin());
  if (mode != JNI_COMMIT) std::free(copy);
}

char* elements_in_place(Array& array, jboolean* is_copy) {
  if (is_copy != nullptr) *is_copy = JNI_FALSE;
  return array.elements<char>().data();
}

template <BasicType kElement>
Result<Array*> new_primitives(Thread& thread, int32_t length) {
  return new_array(thread, primitive_array_class(kElement), length);
}

Result<Array*> new_objects(Thread& thread, int32_t length, Class& component, Object* initial) {
  KILN_TRY(initialize_class(thread, component));
  Array* array = KILN_TRY(new_array(thread, *KILN_TRY(array_class_of(thread, component)), length));
  for (int32_t index = 0; initial != nullptr && index < length; ++index) gc::store_element(*array, index, initial);
  return array;
}

Result<Object*> get_element(Thread& thread, Array& array, int32_t index) {
  if (index < 0 || index >= array.length) return raise_bad_index(thread, index, array.length);
  return array.reference_at(index);
}

Result<void> set_element(Thread& thread, Array& array, int32_t index, Object* value) {
  if (index < 0 || index >= array.length) return raise_bad_index(thread, index, array.length);
  const Class& component = *array.klass().component;
  if (value != nullptr && !is_instance(value, component)) {
    return raise(thread, Error::ArrayStoreException, "type mismatch: can not store ", value->klass().java_name(),
                 " to ", component.java_name(), '[', index, ']');
  }
  gc::store_element(array, index, value);
  return {};
}

}  // namespace

void add_array_functions(JNINativeInterface_& table) {
  table.GetArrayLength = Entry<length_of>();
  table.NewObjectArray = Entry<new_objects>();
  table.GetObjectArrayElement = Entry<get_element>();
  table.SetObjectArrayElement = Entry<set_element>();
  table.GetPrimitiveArrayCritical = Entry<elements_in_place>();
  table.ReleasePrimitiveArrayCritical = [](JNIEnv* /*env*/, jarray /*array*/, void* /*elements*/, jint /*mode*/) {};

#define KILN_ADD_ARRAY_FUNCTIONS(Type)                               \
  table.New##Type##Array = Entry<new_primitives<BasicType::Type>>(); \
  table.Get##Type##ArrayElements = Entry<copy_elements>();           \
  table.Release##Type##ArrayElements = Entry<release_elements>();    \
  table.Get##Type##ArrayRegion = Entry<get_region>();                \
  table.Set##Type##ArrayRegion = Entry<set_region>();
  KILN_JNI_PRIMITIVES(KILN_ADD_ARRAY_FUNCTIONS)
}

}  // namespace kiln::jdk
