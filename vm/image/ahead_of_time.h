#pragma once

#include "runtime/threads/thread.h"

namespace kiln::image {

// Readies the methods that have run, interpreted, for an image: their counters start afresh, and unless the flags
// forbid it, those that ran often are compiled.
//
// The level is 3, with empty profiles. That is the state that any run would soon reach by itself, so what level 4 makes
// of the library later depends on the user's program alone.
void compile_ahead_of_time(Thread& thread);

}  // namespace kiln::image
