#pragma once

#include <span>
#include <vector>

#include "model/method.h"
#include "runtime/threads/thread.h"

namespace kiln::image {

// The methods that `action` runs, in the order of their first calls ever. All counters start afresh before it.
std::vector<Method*> methods_run_by(FunctionRef<void()> action);

// Readies the methods that have run, interpreted, for an image: their counters start afresh, and unless the flags
// forbid it, those that ran often are compiled.
//
// The level is 3, with empty profiles. That is the state that any run would soon reach by itself, so what level 4 makes
// of the library later depends on the user's program alone.
//
// Every run needs `at_start`. Those are all compiled, and first, so that their code and their profiles lie together.
void compile_ahead_of_time(Thread& thread, std::span<Method* const> at_start);

}  // namespace kiln::image
