// The tables through which calls select their method (JVMS 5.4.5, 5.4.6).
//
// A vtable starts as a copy of the superclass's. A method takes over the slot of each method that it overrides, and
// gets a new one if it has none. Methods of interfaces have no slots: calls of them use the interface table.
#pragma once

#include "base/function_ref.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln {

// Whether a call of the method depends on the receiver's class.
inline bool is_virtual(const Method& method) {
  return !method.is_static() && !method.access.is_private() && !method.name.view().starts_with('<');
}

// Gives the class its vtable, and its methods their table_index. Returns a final method that it overrides, if any.
const Method* build_vtable(Class& klass);

// Selects a method for each method of each interface of a class that can have instances.
void fill_interface_tables(Class& klass);

// Visits each inherited method in whose place the class's tables hold another. It may visit one several times.
void for_each_override(Class& klass, FunctionRef<void(Method& inherited, Method& selected)> visit);

}  // namespace kiln
