// Between primitive values and Integer, Double and their kin.
#pragma once

#include "base/result.h"
#include "model/class.h"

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

// What valueOf() of an Intrinsic::Box takes from its cache for this value; null if it makes a new object.
Object* cached_box(const Class& box, Slot value);

}  // namespace kiln::jdk
