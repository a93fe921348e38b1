// A broken invariant of the VM ends the process with a report. Checks stay in the release build.
#pragma once

#include <source_location>
#include <string_view>

namespace kiln {

[[noreturn]] void fatal(std::string_view message, std::source_location where = std::source_location::current());

}  // namespace kiln

#define KILN_CHECK(condition) (__builtin_expect(!!(condition), 1) ? void() : ::kiln::fatal("check failed: " #condition))
