// Making objects. Any of these may collect garbage; the caller's C++ locals keep their objects alive.
#pragma once

#include <span>

#include "base/result.h"
#include "model/class.h"

namespace kiln {

class Thread;

// The class must be linked and concrete.
Result<Object*> new_instance(Thread& thread, Class& klass);
// What the constructor of Object does: only from here on is an object with a finalizer finalized (JLS 12.6.1).
Result<void> make_finalizable(Thread& thread, Object& object);
// These raise NegativeArraySizeException.
Result<Array*> new_array(Thread& thread, Class& array_class, int32_t length);
Result<Array*> new_multi_array(Thread& thread, Class& array_class, std::span<const int32_t> lengths);
// Object.clone(), with its check for Cloneable.
Result<Object*> clone_object(Thread& thread, Object& original);
// System.arraycopy(), with all its checks.
Result<void> copy_array(Thread& thread, Object* from, int32_t from_index, Object* to, int32_t to_index, int32_t length);

// Keeps `object` alive as long as `owner` is loaded, so that metadata and machine code may point at it.
Result<void> keep_alive(Thread& thread, Class& owner, Object* object);

}  // namespace kiln
