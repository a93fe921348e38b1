#pragma once

namespace kiln::diagnostics {

// -XX:+PrintMethodData: for each method that has been profiled, its counters, the guesses that have failed in it, and
// its bytecode with what each instruction has recorded. Under -XX:LogOnly, also for the methods that have only run.
void print_method_data();

}  // namespace kiln::diagnostics
