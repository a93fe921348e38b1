// The conversions that reflection applies to arguments and array elements: unboxing, then widening (JLS 5.1.2).
// Each raises IllegalArgumentException if the value does not fit.
#pragma once

#include "base/result.h"
#include "model/class.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// Whether `from` is `to`, or a primitive type that widens to it.
bool widens_to(BasicType from, BasicType to);

Result<Slot> widen(Thread& thread, BasicType from, BasicType to, Slot value);
Result<Slot> convert_argument(Thread& thread, Object* argument, const Class& type);

}  // namespace kiln::jdk
