// Making the plain objects that natives hand to Java: bare instances, buffers and arrays.
#pragma once

#include <span>

#include "base/result.h"
#include "jdk-stubs/support/known.h"

namespace kiln::jdk {

// An instance on which no constructor has run. Initialises the class; raises InstantiationException if it has none.
Result<Object*> allocate_instance(Thread& thread, Class& klass);

// A ByteBuffer over memory that someone else owns.
Result<Object*> new_direct_buffer(Thread& thread, void* address, int64_t capacity);

Result<Array*> new_primitive_array(Thread& thread, BasicType element, size_t length);
Result<Array*> new_byte_array(Thread& thread, Bytes bytes);
// The caller keeps the objects alive: a std::vector does not.
Result<Array*> new_object_array(Thread& thread, Class& component, std::span<Object* const> objects);

// An array of what `make` gives for each of the items, as a Result<Object*>.
Result<Array*> new_array_from(Thread& thread, KnownClass& component, auto&& items, const auto& make) {
  Array* array = KILN_TRY(component.new_array(thread, std::size(items)));
  size_t index = 0;
  for (auto& item : items) gc::store_element(*array, index++, KILN_TRY(make(item)));
  return array;
}

}  // namespace kiln::jdk
