// When a stack has overflowed.
//
// Frames stay above the thread's stack_limit. The exception is a critical section of the library's locks (JEP 270),
// which an error would leave half done: what it calls may use a part of the reserve below the limit. The limit itself
// never moves, so each call down there asks again, and the first one outside the section overflows.
#pragma once

#include "runtime/threads/thread.h"

namespace kiln {

// Raises StackOverflowError unless the current thread's stack may reach down to `lowest`.
Result<void> check_stack_room(Thread& thread, uintptr_t lowest);

}  // namespace kiln
