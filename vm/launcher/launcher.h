#pragma once

#include <string>
#include <vector>

namespace kiln::launcher {

// Does what `java` does with these arguments. Returns only if the VM does not start; then the result is the exit code.
int run(std::vector<std::string> arguments);

}  // namespace kiln::launcher
