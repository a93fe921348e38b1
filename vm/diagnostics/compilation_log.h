// What the compiler and the code cache do, in HotSpot's columns, and with the reason that HotSpot leaves out.
#pragma once

#include <string>

#include "runtime/code/events.h"

namespace kiln::diagnostics {

// Connects -XX:+PrintCompilation, PrintInlining, PrintTieredEvents, TraceDeoptimization and CITime.
void start_compilation_logs();

// Prints what -XX:+PrintCodeCache and CITime have to say at exit.
void finish_compilation_logs();

// "Demo::main @ 41 (76 bytes)"
std::string describe(const CompileRequest& request);
// The same after the id and the level, for a line that has no columns for them.
std::string identify(const CompileRequest& request);

// Which guess failed where, and the frames that the interpreter has got.
std::string describe(const FrameDeoptimized& event);

}  // namespace kiln::diagnostics
