// Java values whose type is known only at run time. Booleans, bytes, chars and shorts are widened to int in a Slot.
#pragma once

#include <span>

#include "base/result.h"
#include "model/class.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// `object` is ignored for a static field. Both heed `volatile`. Neither checks a type, an index or null.
Slot read_field(Object* object, const Field& field);
void write_field(Object* object, const Field& field, Slot value);
Slot read_element(Array& array, size_t index);
void write_element(Array& array, size_t index, Slot value);

// Cuts raw bits down to `type`, and widens the result to int if it is smaller.
Slot normalize(BasicType type, Slot bits);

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
