#pragma once

#include <functional>

#include "runtime/threads/thread.h"

namespace kiln::launcher {

// Builds the parts of the VM from the flags and plugs them together: heap, stubs, interpreter, compiler and fault
// handlers. Then runs `main` as the first thread, on a stack that -Xss sizes. `main` boots the library, and ends the
// process.
[[noreturn]] void run_vm(std::function<void(Thread&)> main);

}  // namespace kiln::launcher
