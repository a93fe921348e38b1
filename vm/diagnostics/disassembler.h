// Machine code as text, in Intel syntax, through Zydis.
#pragma once

#include <span>
#include <string>

#include "runtime/code/compiled_code.h"

namespace kiln {

// One line for each instruction, with its address. `machine_code` is where the code runs.
// Comments name the targets of calls, and the source line and failed guess of each Site.
std::string disassemble(const CompiledCode& code, std::span<const uint8_t> machine_code);

}  // namespace kiln
