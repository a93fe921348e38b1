// Throwing: finding the frame that must deal with the thread's pending exception (JVMS 2.10).
#pragma once

#include "runtime/execution/frame.h"

namespace kiln {

// Passes over frames that have nothing to do but release their locks, from `frame` on, and says where to go on: at
// a handler of compiled code, in the interpreter's search for one, at a deoptimisation, or back in C++.
// It runs no Java code and reaches no safepoint.
Transfer unwind_from(Thread& thread, Frame frame);

// The runtime call behind Stubs::throw_pending.
void unwind(Thread& thread);

// Releases what a compiled frame has locked.
void release_locks(Thread& thread, const Frame& frame);

}  // namespace kiln
