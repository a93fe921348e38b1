// -XX:CompileCommand=verb,Class::method and -XX:CompileOnly=Class::method. In a pattern, * matches anything.
#pragma once

#include <optional>
#include <string>

#include "runtime/code/compiler.h"

namespace kiln {

// Reads the commands from the flags. Returns what is wrong with one, if anything.
std::optional<std::string> read_compile_commands();

// Whether the commands allow a method to be compiled.
bool may_compile(const Method& method);

}  // namespace kiln
