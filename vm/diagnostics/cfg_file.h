// -XX:+PrintCFGToFile: each compilation in the format that c1visualizer reads. A compilation has one graph for each
// pass that changed the HIR, then the LIR before and after register allocation, and the allocator's intervals.
// Like HotSpot, each compiling thread appends to output_tid<T>_pid<P>.cfg in the current folder.
#pragma once

namespace kiln::diagnostics {

void start_cfg_files();

}  // namespace kiln::diagnostics
