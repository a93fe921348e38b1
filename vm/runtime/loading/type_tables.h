// The two tables that answer subtype tests in constant time: the display of superclasses (Cohen, 1991), and the hash
// table of interfaces. model/class.h describes how they are read.
#pragma once

#include "model/class.h"

namespace kiln {

// Allocates a Class with its details and room for a vtable.
Class& allocate_class(Arena& arena, bool is_unloadable, size_t vtable_capacity);

// For a class or interface whose supertypes are set.
void build_display(Class& klass);
// For any class whose supertypes are set. The tables of methods are left for linking.
void build_interface_table(Class& klass);

}  // namespace kiln
