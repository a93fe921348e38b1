// Deoptimisation: replacing one compiled frame by the interpreted frames of its method and of those inlined into it
// (Hölzle, Chambers and Ungar, "Debugging Optimized Code with Dynamic Deoptimization", 1992).
//
// A frame gets here by a trap, when a guess fails, or on the return of a call, when it was told to leave meanwhile.
// Either way it stands at a Site, and the stub has saved its registers. The steps:
//   1. allocate the objects that escape analysis took apart, which may collect garbage: the old frame is still whole;
//   2. take the locks that were elided;
//   3. write the new frames into a buffer, as they will lie on the stack;
//   4. return to the stub, which copies the buffer over the old frame and jumps into the interpreter.
#pragma once

#include "runtime/threads/thread.h"

namespace kiln {

// The runtime calls behind Stubs::deoptimize and Stubs::deoptimize_on_return. Both set the thread's Transfer.
void deoptimize_at_trap(Thread& thread);
void deoptimize_after_call(Thread& thread, Slot java_result, Slot runtime_result);

// -XX:+DeoptimizeALot: starts a thread that keeps deoptimising every compiled frame.
void start_deoptimization_stress();

}  // namespace kiln
