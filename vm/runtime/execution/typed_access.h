// Reading and writing Java values whose type is known only at run time, for reflection, JNI and code that was compiled
// before its field was resolved. In a Slot, booleans, bytes, chars and shorts are widened to int.
#pragma once

#include "model/class.h"

namespace kiln {

// A store of a reference passes the write barrier for `owner`.
Slot read_value(uintptr_t address, BasicType type);
void write_value(Object& owner, uintptr_t address, BasicType type, Slot value);

// `object` is ignored for a static field. Both heed `volatile`. Neither checks a type, an index or null.
Slot read_field(Object* object, const Field& field);
void write_field(Object* object, const Field& field, Slot value);
Slot read_element(Array& array, size_t index);
void write_element(Array& array, size_t index, Slot value);

// Cuts raw bits down to `type`, and widens the result to int if it is smaller.
Slot normalize(BasicType type, Slot bits);

}  // namespace kiln
