// Java's clocks and timeouts.
#pragma once

#include <algorithm>
#include <chrono>

#include "runtime/threads/waiting.h"

namespace kiln::jdk {

inline int64_t nano_time() { return Duration(Clock::now().time_since_epoch()).count(); }
inline Duration time_of_day() { return std::chrono::system_clock::now().time_since_epoch(); }
inline int64_t whole_millis(Duration duration) {
  return std::chrono::floor<std::chrono::milliseconds>(duration).count();
}
inline int64_t current_time_millis() { return whole_millis(time_of_day()); }

inline Deadline deadline_in_millis(int64_t millis) {
  constexpr auto kLongest = std::chrono::duration_cast<std::chrono::milliseconds>(Duration::max());
  return deadline_after(std::min(std::chrono::milliseconds(millis), kLongest));
}

}  // namespace kiln::jdk
