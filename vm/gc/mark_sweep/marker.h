// Tri-color marking (Dijkstra et al., "On-the-Fly Garbage Collection", 1978).
//
//   white   its bit is clear: not reached yet
//   grey    its bit is set and it is on the work list: reached, but its fields are not yet read
//   black   its bit is set and it is off the list
//
// Marking turns grey objects black and their white neighbours grey, until none is grey. The work list is on the C heap,
// so a long chain needs no native stack. One algorithm does three jobs, which differ only in the bitmap:
//
//   Young       marks in `old`. Old objects look black from the start, so it traces young ones only.
//   Whole       marks in the empty `marks`, with the world stopped.
//   Concurrent  marks in `marks` while the program runs. It writes to no object, and leaves young objects alone
//               unless the world is stopped.
#pragma once

#include <span>
#include <vector>

#include "base/events.h"
#include "gc/events.h"
#include "gc/mark_sweep/space.h"
#include "gc/mark_sweep/work_list.h"
#include "gc/references.h"
#include "gc/roots.h"

namespace kiln::gc {

class Marker final : public RootVisitor, public Marking {
 public:
  using Job = MarkingJob;
  static constexpr size_t kAllWork = SIZE_MAX;

  explicit Marker(const Space& space) : space_(space) {}

  void begin(Job job, Referents policy);
  void drop_work();
  // For a concurrent marker that works beside a young collection. The young objects that it can reach are complete, and
  // the collection is making them old, as the way to them starts at a remembered holder.
  void follow_young_objects(bool follows) { follows_young_ = follows; }
  static bool has_listeners() { return Listeners<MarkingStep>::all != nullptr; }

  void visit(Object* object) override;
  void visit_ambiguous(std::span<const uintptr_t> words) override;

  // These make a marked object, or a part of a marked array, grey again.
  void revisit(Object& object) { objects_.push(compress(&object)); }
  void revisit(std::span<Compressed> slots) { slices_.push_back(slots); }
  // The same, for what the write barrier has remembered.
  void revisit_written(Object& holder, auto&& part) {
    tell(MarkingStep::Kind::BarrierHit, &holder);
    revisit(part);
  }

  // Does about this much work, in units of one object, and tells whether none is left.
  bool drain(size_t work);
  bool has_work() const { return !objects_.is_empty() || !slices_.empty(); }
  // Both since begin().
  size_t work_done() const { return work_done_; }
  size_t roots_seen() const { return roots_seen_; }

  bool is_marked(const Object* object) const override { return marks_.test(bit_of(object)); }
  void mark_all_from(const std::vector<Object*>& objects) override;

  // For listeners (gc/events.h).
  void tell(MarkingStep::Kind kind, Object* object, bool turns_grey = false) const {
    emit([&] { return MarkingStep{job_, kind, object, turns_grey}; });
  }
  void tell_end() const;

 private:
  template <bool kIsConcurrent, bool kTells>
  class Tracer;
  template <bool kIsConcurrent, bool kTells>
  size_t trace(size_t work);

  const Space& space_;
  Job job_ = Job::Young;
  Referents policy_ = Referents::KeepSoft;
  bool follows_young_ = false;
  Bitmap marks_ = space_.old();
  WorkList objects_;
  std::vector<std::span<Compressed>> slices_;  // of long arrays, so that one step of work stays short
  size_t work_done_ = 0;
  size_t roots_seen_ = 0;
};

}  // namespace kiln::gc
