#include "gc/mark_sweep/marker.h"

#include <array>

#include "base/events.h"
#include "gc/edges.h"
#include "gc/remembered_set.h"

namespace kiln::gc {
namespace {

constexpr size_t kBatchLength = 64;
constexpr size_t kSliceLength = 512;

// The unit of work is a visit to an object.
constexpr size_t kSlotsPerWork = 8;
constexpr size_t kWorkPerSlice = 2;

// Long arrays are often all but empty, so their slots are first tested a cache line at a time.
constexpr size_t kSlotsPerLine = 16;

bool is_line_empty(std::span<Compressed> slots) {
  uint32_t any = 0;
#pragma GCC unroll 16
  for (Compressed& slot : slots.first<kSlotsPerLine>()) any |= static_cast<uint32_t>(read_slot(slot));
  return any == 0;
}

// From now on the write barrier watches the object.
void paint_old(Object& object) {
  if ((object.colour & kWatched) != 0) return;
  const bool is_long = object.klass().instance_kind == InstanceKind::ReferenceArray &&
                       static_cast<Array&>(object).length >= kShortestCardedArray;
  object.colour = is_long ? kCarded : kClean;
}

}  // namespace

// The inner loop. Marking waits for memory, and for branches that depend on it. So it works on a batch of grey objects
// at a time, in steps whose loads overlap and whose loops have no branch to mispredict:
//
//   1. prefetch the objects
//   2. gather their targets, less the nulls
//   3. keep the white ones
//   4. make those grey
//
// Only a copy of it tells listeners of each step, and that one takes objects and targets singly.
template <bool kIsConcurrent, bool kTells>
class Marker::Tracer {
 public:
  Tracer(Marker& marker, std::span<Compressed> room)
      : marker_(marker),
        marks_(marker.marks_),
        old_(marker.space_.old()),
        follows_young_(marker.follows_young_),
        room_(room),
        gathered_(room.data()) {}

  size_t run(size_t budget) {
    while (work_ < budget && marker_.has_work()) {
      marker_.objects_.is_empty() ? scan_slice() : scan_batch();
      shade_gathered();
    }
    return work_;
  }

  void edge(Compressed target) {
    if (kTells && target != Compressed::Null) marker_.tell(MarkingStep::Kind::Edge, expand(target), is_white(target));
    *gathered_ = target;
    gathered_ += target != Compressed::Null;
    if (kTells || gathered_ == room_.data() + room_.size()) [[unlikely]]
      shade_gathered();
  }

  void edges(std::span<Compressed> slots) {
    if (slots.size() > kSliceLength) marker_.revisit(slots.subspan(kSliceLength));
    slots = slots.first(std::min(slots.size(), kSliceLength));
    work_ += slots.size() / kSlotsPerWork;
    for (; slots.size() >= kSlotsPerLine; slots = slots.subspan(kSlotsPerLine)) {
      if (is_line_empty(slots)) continue;
      for (Compressed& slot : slots.first(kSlotsPerLine)) edge(read_slot(slot));
    }
    for (Compressed& slot : slots) edge(read_slot(slot));
  }

  void weak_edge(Object& reference) {
    const Compressed referent = read_slot(referent_of(reference));
    if (holds_strongly(reference, marker_.policy_)) {
      edge(referent);
    } else if (referent != Compressed::Null && is_white(referent)) {
      marker_.discovered.push_back(&reference);
    }
  }

 private:
  // A concurrent marker can pass over a young target: the store that put it there has remembered the holder.
  bool is_white(Compressed target) const {
    const auto bit = static_cast<size_t>(target);
    return kIsConcurrent ? (follows_young_ || old_.test(bit)) > marks_.test(bit) : !marks_.test(bit);
  }

  void scan_batch() {
    std::array<Object*, kTells ? 1 : kBatchLength> batch;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const std::span<const Compressed> taken = marker_.objects_.pop(batch.size());
    for (size_t index = 0; index < taken.size(); ++index) __builtin_prefetch(batch[index] = expand(taken[index]));
    for (Object* object : std::span(batch).first(taken.size())) {
      if constexpr (!kIsConcurrent) paint_old(*object);
      if constexpr (kTells) marker_.tell(MarkingStep::Kind::Scan, object);
      visit_edges(*object, *this);
    }
    work_ += taken.size();
  }

  void scan_slice() {
    const std::span<Compressed> slice = marker_.slices_.back();
    marker_.slices_.pop_back();
    if constexpr (kTells) marker_.tell(MarkingStep::Kind::Scan, marker_.space_.object_at(address_of(slice.data())));
    edges(slice);
    work_ += kWorkPerSlice;
  }

  void shade_gathered() {
    Compressed* white_end = room_.data();
    for (const Compressed target : std::span(room_.data(), std::exchange(gathered_, room_.data()))) {
      *white_end = target;
      white_end += is_white(target);
    }
    const std::span white(room_.data(), white_end);
    Compressed* grey = marker_.objects_.make_room(white.size());
    for (const Compressed target : white) {
      *grey = target;
      grey += !marks_.test_and_set(static_cast<size_t>(target));  // a target may have been gathered twice
    }
    marker_.objects_.push_up_to(grey);
  }

  Marker& marker_;
  const Bitmap marks_;
  const Bitmap old_;
  const bool follows_young_;
  const std::span<Compressed> room_;  // for the targets; apart from this object, so that the rest stays in registers
  Compressed* gathered_;              // their end
  size_t work_ = 0;
};

void Marker::begin(Job job, Referents policy) {
  job_ = job;
  policy_ = policy;
  marks_ = job == Job::Young ? space_.old() : space_.marks();
  work_done_ = roots_seen_ = 0;
  emit([&] { return MarkingBegan{job}; });
}

void Marker::drop_work() {
  objects_.clear();
  slices_.clear();
  discovered.clear();
}

void Marker::tell_end() const {
  const auto white_object_at = [&](uintptr_t address) {
    Object* object = space_.object_at(address);
    return object == nullptr || is_marked(object) ? nullptr : object;
  };
  emit([&] { return MarkingEnded{job_, white_object_at}; });
}

// A concurrent marker is shown the roots only just after a young collection, when all of them are old.
void Marker::visit(Object* object) {
  ++roots_seen_;
  if (object == nullptr) return;
  tell(MarkingStep::Kind::Root, object, !is_marked(object));
  if (is_marked(object)) return;
  marks_.set(bit_of(object));
  revisit(*object);
}

void Marker::visit_ambiguous(std::span<const uintptr_t> words) {
  for (const uintptr_t word : words) {
    if (kObjectArea.contains(word)) visit(space_.object_at(word));
  }
}

template <bool kIsConcurrent, bool kTells>
[[gnu::flatten]] size_t Marker::trace(size_t work) {
  std::array<Compressed, kSliceLength> room;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  return Tracer<kIsConcurrent, kTells>(*this, room).run(work);
}

bool Marker::drain(size_t work) {
  const bool tells = has_listeners();
  if (job_ == Job::Concurrent) {
    work_done_ += tells ? trace<true, true>(work) : trace<true, false>(work);
  } else {
    work_done_ += tells ? trace<false, true>(work) : trace<false, false>(work);
  }
  return !has_work();
}

void Marker::mark_all_from(const std::vector<Object*>& objects) {
  for (Object* object : objects) visit(object);
  drain(kAllWork);
}

}  // namespace kiln::gc
