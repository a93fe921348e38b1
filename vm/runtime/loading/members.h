// Making the run-time fields and methods of a class from those in its file.
#pragma once

#include "model/class.h"
#include "model/method.h"

namespace kiln {

// The class's file, name, loader and superclass must be set.
void create_members(Class& klass);

// A method that no class file holds, for the VM's own purposes.
Method& create_method(Arena& arena, Class& holder, const classfile::MethodInfo& info);

}  // namespace kiln
