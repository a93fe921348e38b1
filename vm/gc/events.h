// What the collectors tell their listeners. The names are those that tools which read HotSpot's -Xlog:gc accept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/clock.h"

namespace kiln::gc {

struct CollectorChosen {
  std::string_view name;  // "Mark Sweep" or "Boehm"
  size_t heap_limit = 0;
};

// The world was stopped, and runs again.
struct PauseEnded {
  uint64_t id = 0;         // counts from 0; the pauses and phases that belong to one concurrent cycle share an id
  std::string_view kind;   // "Young", "Initial Mark", "Remark" or "Full"
  std::string_view cause;  // "Allocation Failure", "System.gc()", ...; may be empty
  size_t used_before = 0;
  size_t used_after = 0;
  size_t committed = 0;
  Duration duration{};
};

// Work that goes on while the program runs has begun or ended.
struct ConcurrentPhase {
  uint64_t id = 0;
  std::string_view name;             // "Mark" or "Sweep"
  std::optional<Duration> duration;  // none at the beginning
};

}  // namespace kiln::gc
