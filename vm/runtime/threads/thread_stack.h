// The stack of a thread: Java frames at the top, and below them a reserve for C++, native code and signal handlers.
#pragma once

#include "runtime/threads/thread.h"

namespace kiln {

size_t whole_stack_for(size_t java_stack);  // 0 means -Xss

// For the calling thread. use_reserve() may follow either of the others, if whole_stack_for() gave the stack its size.
void adopt_current_stack(Thread& thread);
[[noreturn]] void run_on_new_stack(Thread& thread, void (*body)());
void use_reserve(Thread& thread);

}  // namespace kiln
