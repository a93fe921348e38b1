#pragma once

#include <functional>

#include "runtime/threads/thread.h"

namespace kiln::launcher {

// Builds the parts of the VM from the flags and plugs them together: heap, stubs, interpreter, compiler and fault
// handlers. Then runs `main` on a new thread, whose stack -Xss sizes. `main` boots the library, and ends the process.
[[noreturn]] void run_vm(std::function<void(Thread&)> main);

}  // namespace kiln::launcher
