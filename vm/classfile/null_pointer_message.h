#pragma once

#include <optional>
#include <string>

#include "classfile/class_file.h"

namespace kiln::classfile {

// Says what the instruction at `bci` could not do and what was null (JEP 358). Nothing if it cannot fail that way.
std::optional<std::string> null_pointer_message(const ConstantPool& pool, const MethodInfo& method, Bci bci);

}  // namespace kiln::classfile
