// Instructions as text, for messages and traces.
#pragma once

#include <string>

#include "classfile/instruction.h"

namespace kiln::classfile {

// As in "iinc 2 -1", "ifeq 17" or "getfield p/C.next:Lp/C;". The instruction must lie within its method, but its
// pool index may be wrong.
std::string to_text(const ConstantPool& pool, const Instruction& instruction);

std::string to_text(const ConstantPool& pool, PoolIndex index);

}  // namespace kiln::classfile
