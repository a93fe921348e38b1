// Making the run-time fields and methods of a class from those in its file.
#pragma once

#include "model/class.h"
#include "model/method.h"

namespace kiln {

// From this version on, only an initialiser may write its class's final fields.
inline constexpr uint16_t kStrictFinalFieldsVersion = 53;

// The class's file, name, loader and superclass must be set.
void create_members(Class& klass);

// In an older class any method may write a final field, which the compiler then must not take for a constant. The
// bytecode must have been verified.
void distrust_rewritten_finals(Class& klass);

// A method that no class file holds, for the VM's own purposes.
Method& create_method(Arena& arena, Class& holder, const classfile::MethodInfo& info);

}  // namespace kiln
