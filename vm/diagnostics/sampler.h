// -Xprof: where the time goes, by method and level, to set beside the counters that the tiering policy goes by.
//
// Every few milliseconds a thread stops the world, and charges the processor time that each Java thread has used since
// to the method on top of its stack. So a thread that waits costs nothing, and an inlined method is charged by its own
// name. Threads stop only at polls, so code that has none is charged to the method of the next one.
#pragma once

namespace kiln::diagnostics {

void start_sampling();
void print_samples();

}  // namespace kiln::diagnostics
