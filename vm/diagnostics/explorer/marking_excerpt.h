// The part of a marking that fits on a page: a few of the user's objects, and a sample of the garbage beside them.
//
// Invariant: with an object come its finder and its unaided finder, and so on back to a root. Hence the excerpt, played
// alone, marks each of its objects at the step at which the collector did, and loses the same ones without the barrier.
#pragma once

#include <unordered_map>
#include <vector>

#include "diagnostics/explorer/json.h"
#include "diagnostics/explorer/marking_trace.h"

namespace kiln::explorer {

// It reads the objects, so the world is stopped and nothing has been freed.
class MarkingExcerpt {
 public:
  MarkingExcerpt(const MarkingTrace& trace, const gc::MarkingEnded& end);

  bool is_empty() const { return shown_.empty(); }
  bool loses_objects() const { return loses_objects_; }

  Json objects() const;
  Json steps() const;

 private:
  using Index = MarkingTrace::Index;

  bool is_own_object(const Object& object);
  void choose(bool lost, size_t most_objects);
  bool add_with_finders(Index object, size_t most_objects);
  void add_garbage_near(const Object& neighbour, const gc::MarkingEnded& end);
  std::optional<size_t> place_of(const Object* object) const;
  Json garbage_edges(Object& holder) const;

  const MarkingTrace& trace_;
  std::vector<Index> shown_;
  std::vector<Object*> garbage_;
  std::unordered_map<const Class*, bool> own_classes_;
  bool loses_objects_ = false;
};

}  // namespace kiln::explorer
