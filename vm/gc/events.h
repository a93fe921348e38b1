// What the collectors tell their listeners. The names are those that tools which read HotSpot's -Xlog:gc accept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/clock.h"
#include "base/function_ref.h"
#include "model/object.h"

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

// The rest follow the marker of Kiln's own collector (mark_sweep/marker.h). Young markings come and go while a
// concurrent one is under way; the events of one job never overlap.
enum class MarkingJob : uint8_t { Young, Whole, Concurrent };

struct MarkingBegan {
  MarkingJob job;
};

// The roots that follow come from here.
struct RootSourceEntered {
  std::string_view name;
};

struct MarkingStep {
  enum class Kind : uint8_t {
    Root,
    BarrierHit,  // the write barrier has remembered the object, so it turns grey again
    Scan,        // its edges follow, or a slice of them; null for a later slice of a class's static fields
    Edge,        // the object is the target
  };

  MarkingJob job;
  Kind kind;
  Object* object;
  bool turns_grey;  // for a root or an edge: it was white
};

// All that is strongly reachable is marked, and nothing has been freed yet. The world is stopped.
struct MarkingEnded {
  MarkingJob job;
  FunctionRef<Object*(uintptr_t)> white_object_at;  // null if the address is in no object, or in a marked one
};

}  // namespace kiln::gc
