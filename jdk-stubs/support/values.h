// Making the plain objects that natives hand to Java: boxes and arrays.
#pragma once

#include <span>

#include "base/result.h"
#include "runtime/execution/typed_access.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// A new box, never one from the caches of valueOf(). A reference stays as it is, and Void gives null.
Result<Object*> box(Thread& thread, BasicType type, Slot value);
// The primitive type that the object boxes; Reference if it is no box.
BasicType boxed_type(const Object& object);
Slot unbox(Object& box);
std::string_view box_class_name(BasicType primitive);

Result<Array*> new_primitive_array(Thread& thread, BasicType element, size_t length);
Result<Array*> new_byte_array(Thread& thread, Bytes bytes);
// The caller keeps the objects alive: a std::vector does not.
Result<Array*> new_object_array(Thread& thread, Class& component, std::span<Object* const> objects);

}  // namespace kiln::jdk
