// Which compiled code rests on which assumptions (runtime/code/assumption.h).
#pragma once

#include "runtime/code/code_life.h"

namespace kiln {

void add_dependencies(const CodeGuard& guard, CompiledMethod& code);
void remove_dependencies(const CodeGuard& guard, CompiledMethod& code);

}  // namespace kiln
