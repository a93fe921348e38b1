// How a lambda's arguments and result get from one type to another: casts, boxing, unboxing and widening.
#pragma once

#include "jdk-stubs/invoke/shortcuts/class_writer.h"
#include "model/class.h"

namespace kiln::jdk {

// Whether the conversion is sure to succeed, unless it unboxes null. Neither type is void.
bool always_adapts(const Class& from, const Class& to);

// Converts the top of the stack. For references that always_adapts() does not accept, it checks at run time.
void adapt(MethodWriter& code, const Class& from, const Class& to);

void box_top(MethodWriter& code, BasicType type);

// The primitive type that instances of the class box; Reference if they are no boxes.
BasicType unboxed_type(const Class& klass);

}  // namespace kiln::jdk
