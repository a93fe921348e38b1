#pragma once

#include <chrono>

namespace kiln {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;

inline const Clock::time_point kProcessStart = Clock::now();

inline Duration uptime() { return Clock::now() - kProcessStart; }

}  // namespace kiln
