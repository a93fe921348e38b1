#include "gc/mark_sweep/marker.h"

#include <array>

#include "base/events.h"
#include "gc/edges.h"
#include "gc/remembered_set.h"

namespace kiln::gc {
namespace {

constexpr size_t kSliceLength = 512;
constexpr size_t kNear = 512;  // bytes: probably in the cache, or on its way

// The unit of work is a visit to an object that is in the cache.
constexpr size_t kSlotsPerWork = 4;
constexpr size_t kWorkPerMiss = 3;

// Objects wait here between their prefetch and their visit, so that several cache misses overlap.
class PrefetchQueue {
 public:
  bool is_empty() const { return added_ == taken_; }
  bool is_full() const { return added_ - taken_ == kLength; }
  void add(Object* object) {
    __builtin_prefetch(object);
    waiting_[added_++ % kLength] = object;
  }
  Object* take() { return waiting_[taken_++ % kLength]; }

 private:
  static constexpr size_t kLength = 16;
  std::array<Object*, kLength> waiting_;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  size_t added_ = 0;
  size_t taken_ = 0;
};

// From now on the write barrier watches the object.
void paint_old(Object& object) {
  if ((object.colour & kWatched) != 0) return;
  const bool is_long = object.klass().instance_kind == InstanceKind::ReferenceArray &&
                       static_cast<Array&>(object).length >= kShortestCardedArray;
  object.colour = is_long ? kCarded : kClean;
}

}  // namespace

// The inner loop. It keeps what it needs in locals, where the compiler can hold it in registers. Only a
// copy of it tells listeners of each step.
template <bool kIsConcurrent, bool kTells>
class Marker::Tracer {
 public:
  explicit Tracer(Marker& marker)
      : marker_(marker), objects_(std::move(marker.objects_)), marks_(marker.marks_), old_(marker.space_.old()) {}
  ~Tracer() { marker_.objects_ = std::move(objects_); }

  size_t run(size_t budget) {
    PrefetchQueue queue;
    while (work_ < budget) {
      if (Object* object = next_object(queue)) {
        blacken(*object);
      } else if (!trace_slice()) {
        break;
      }
    }
    while (!queue.is_empty()) objects_.push(compress(queue.take()));
    return work_;
  }

  void edge(Compressed target) {
    if (kTells && target != Compressed::Null) marker_.tell(MarkingStep::Kind::Edge, expand(target), is_white(target));
    if (!is_white(target)) return;
    marks_.set(static_cast<size_t>(target));
    objects_.push(target);
  }

  void edges(std::span<Compressed> slots) {
    if (slots.size() > kSliceLength) defer(marker_, slots.subspan(kSliceLength));
    slots = slots.first(std::min(slots.size(), kSliceLength));
    for (Compressed& slot : slots) edge(read_slot(slot));
    work_ += slots.size() / kSlotsPerWork;
  }

  void weak_edge(Object& reference) {
    const Compressed referent = read_slot(referent_of(reference));
    if (holds_strongly(reference, marker_.policy_)) {
      edge(referent);
    } else if (is_white(referent)) {
      discover(marker_, &reference);
    }
  }

 private:
  // Out of line, to keep the loop small.
  [[gnu::noinline]] static void defer(Marker& marker, std::span<Compressed> slots) { marker.revisit(slots); }
  [[gnu::noinline]] static void discover(Marker& marker, Object* reference) { marker.discovered.push_back(reference); }

  // A concurrent marker can pass over a young target: the store that put it there has remembered the holder.
  bool is_white(Compressed target) const {
    const auto bit = static_cast<size_t>(target);
    return target != Compressed::Null && !marks_.test(bit) && (!kIsConcurrent || old_.test(bit));
  }

  // What was built in one go lies in order, and is best visited in that order. Only a distant object joins the queue.
  Object* next_object(PrefetchQueue& queue) {
    while (!objects_.is_empty() && !queue.is_full()) {
      Object* object = objects_.pop();
      if (address_of(object) - std::exchange(previous_, address_of(object)) + kNear < 2 * kNear) return object;
      queue.add(object);
      work_ += kWorkPerMiss;
    }
    return queue.is_empty() ? nullptr : queue.take();
  }

  void blacken(Object& object) {
    if constexpr (!kIsConcurrent) paint_old(object);
    if constexpr (kTells) marker_.tell(MarkingStep::Kind::Scan, &object);
    visit_edges(object, *this);
    ++work_;
  }

  bool trace_slice() {
    if (marker_.slices_.empty()) return false;
    const std::span<Compressed> slice = marker_.slices_.back();
    marker_.slices_.pop_back();
    if constexpr (kTells) marker_.tell(MarkingStep::Kind::Scan, marker_.space_.object_at(address_of(slice.data())));
    edges(slice);
    work_ += kWorkPerMiss;
    return true;
  }

  Marker& marker_;
  WorkList objects_;
  const Bitmap marks_;
  const Bitmap old_;
  uintptr_t previous_ = 0;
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
  return Tracer<kIsConcurrent, kTells>(*this).run(work);
}

bool Marker::drain(size_t work) {
  const bool tells = Listeners<MarkingStep>::all != nullptr;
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
