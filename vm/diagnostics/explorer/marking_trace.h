// The steps that the marker really took in one marking, over all objects, and what follows from them.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gc/events.h"

namespace kiln::explorer {

class MarkingTrace {
 public:
  using Index = uint32_t;  // into objects
  using Kind = gc::MarkingStep::Kind;
  static constexpr Index kNone = ~Index{0};
  static constexpr size_t kMostSteps = 300'000;

  struct Traced {
    Object* object;
    Index finder = kNone;          // whose scan turned it grey; none for a root
    Index unaided_finder = kNone;  // the same, had there been no barrier
    uint32_t rescans_due = 0;
    bool was_white = false;  // false for an old object that a young marking knows only through the barrier
    bool was_scanned = false;
    bool is_lost = false;  // without the barrier, it would have stayed white
  };

  struct Step {
    Kind kind;
    bool is_rescan;  // of a scan and its edges: only the barrier has caused it
    Index object;
    Index holder;             // of an edge
    std::string_view source;  // of a root
  };

  void add(const gc::MarkingStep& step, std::string_view root_source);

  // Follows the recorded edges from the recorded roots again, but not those of rescans.
  void find_lost_objects();

  bool is_cut() const { return steps.size() == kMostSteps; }

  std::vector<Traced> objects;  // in the order in which they turned grey
  std::vector<Step> steps;

 private:
  Index index_of(Object* object, bool add_if_new);
  void begin_scan(Index object);

  std::unordered_map<const Object*, Index> indices_;
  Index scanned_ = kNone;
  bool is_rescan_ = false;
};

}  // namespace kiln::explorer
