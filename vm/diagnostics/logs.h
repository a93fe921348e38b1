// The text logs. Each line is a view of one typed event (base/events.h), and a log that is off has no listener.
//
// -Xlog selects lines by their tags and level, as on HotSpot: log_output.h reads the option, and log_lines.cpp has a
// row for each kind of line. The logs of the -XX:+Print flags have formats of their own.
#pragma once

#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "base/result.h"

namespace kiln::diagnostics {

// `option` is what follows "-Xlog". The failure says what is wrong with it.
Result<void, std::string> add_log(std::string_view option, FunctionRef<void(std::string_view)> warn);

// Connects every log that the options and flags ask for. Call once, before the VM starts.
void start_logs();

// Prints the logs that sum up a run.
void finish_logs();

std::string log_help();

}  // namespace kiln::diagnostics
