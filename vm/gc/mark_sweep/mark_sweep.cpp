// Kiln's own collector: generational, concurrent, tri-color mark-sweep. Objects never move.
//
// Threads allocate from blocks of their own. After every few megabytes comes a young collection: with the world
// stopped, it marks what the roots and the remembered set reach, and stops at old objects. Marks are sticky, so the
// survivors are old from then on (Demers et al., "Combining Generational and Conservative Garbage Collection", 1990).
//
// When the old objects have grown enough, a concurrent cycle finds those that are still alive:
//
//   Initial Mark   a young collection, after which the roots are made grey
//   Mark           a background thread traces old objects. Young collections go on, and each makes grey again the
//                  marked objects that it finds in the remembered set
//   Remark         a young collection, after which the roots and the last grey objects are traced. If that is more
//                  than a short pause's work, the cycle goes back to Mark
//   Sweep          threads sweep a few blocks whenever they need a new one
//
// Invariant: a black object that points at a white or young one is in the remembered set.
//
// System.gc(), and a heap that is out of room, make a full collection in one pause. docs/garbage-collection.md argues
// why the races are safe.
#include <atomic>

#include "base/check.h"
#include "base/events.h"
#include "base/flags.h"
#include "gc/collector.h"
#include "gc/events.h"
#include "gc/mark_sweep/audit.h"
#include "gc/mark_sweep/background_marker.h"
#include "gc/mark_sweep/marker.h"
#include "gc/mark_sweep/size_classes.h"
#include "gc/mark_sweep/sizing.h"
#include "gc/mark_sweep/space.h"
#include "gc/policy.h"
#include "gc/remembered_set.h"

namespace kiln::gc {
namespace {

KILN_SAVED Space space;

constexpr size_t kBlocksPerSweepStep = 256;
constexpr size_t kMostRemembered = 3 * kLongRememberedSet;
// In the marker's units of work.
constexpr size_t kFirstRemarkBudget = 32 * kKB;
constexpr size_t kUsualRemarkBudget = 128 * kKB;
constexpr size_t kWorkBetweenLooks = 4 * kKB;  // at the clock
constexpr Duration kLongestRemark = std::chrono::milliseconds(3);
constexpr size_t kHaste = 2;  // how much sooner a pause follows one that has reached that time
// Lent beyond the limit after an OutOfMemoryError, so that its handler finds a block for each size that it needs.
constexpr size_t kGraceBytes = kMB;

FastPaths mark_sweep_fast_paths() {
  return {.largest_cell = kLargestCell,
          .reference_classes = kSizeClassByWords.data(),
          .primitive_classes = kSizeClassByWords.data(),
          .cell_sizes = kCellSizes.data(),
          .has_barrier = flags.GenerationalGC || flags.ConcurrentGC};
}

// The elements of `array` that lie on one card.
std::span<Compressed> slots_on_card(Array& array, uintptr_t card) {
  const std::span<Compressed> all = array.elements<Compressed>();
  return {std::max(pointer_to<Compressed>(card), all.data()),
          std::min(pointer_to<Compressed>(card + kCardSize), all.data() + all.size())};
}

// Shows each holder with what was written: the whole of it, or some slots. Marking a holder resets its colour.
void empty_remembered_set(const auto& visit) {
  for (const uintptr_t entry : remembered_entries()) {
    if (entry == 0) continue;
    if ((entry & kCardTag) == 0) {
      visit(*pointer_to<Object>(entry), *pointer_to<Object>(entry));
    } else {
      card_flag(entry) = 0;
      auto& array = *static_cast<Array*>(space.object_at(entry));
      visit(array, slots_on_card(array, entry - kCardTag));
    }
  }
  forget_remembered_entries();
}

class MarkSweepCollector final : public Collector {
 public:
  MarkSweepCollector(Host& host, size_t limit) : Collector(mark_sweep_fast_paths()), host_(host), sizing_(limit) {
    space.create(limit);
    sizing_.after_whole_collection(space.old_bytes(), space.block_bytes(), marking_work_);
  }

  std::string_view name() const override { return "Mark Sweep"; }
  Usage usage() const override { return {space.used_bytes(), space.committed_bytes()}; }

  void retire(Mutator& mutator) override {
    space.retire(mutator);
    mutator = {};
  }

  void collect_all(std::string_view cause) override { collect_whole_heap(cause, sizing_.whole_policy()); }

  std::vector<AddressRange> seal() override {
    constexpr std::string_view kCause = "Start-up Image";
    collect_whole_heap(kCause, Referents::KeepNone);
    collect_young_objects(kCause);  // enqueuing references has left entries in the remembered set
    KILN_CHECK(!is_marking_ && remembered_entries().empty());
    return space.seal();
  }

 private:
  // Allocation.

  void* allocate_slowly(Mutator& mutator, size_t bytes, Contents /*contents*/) override {
    if (flags.ScavengeALot || flags.FullGCALot) stress();
    if (space.is_sweeping()) sweep(kBlocksPerSweepStep);
    // Other threads go on allocating until they are stopped, rather than queue up for pauses of their own.
    if (is_collection_due(bytes) && !is_collecting_.exchange(true)) {
      collect_as_planned();
      is_collecting_ = false;
      host_.after_planned_pause();
    }
    void* cell = take_memory(mutator, bytes);
    if (cell == nullptr) host_.stop_world([&] { cell = make_room(mutator, bytes); });
    return cell;
  }

  void* take_memory(Mutator& mutator, size_t bytes) {
    const size_t limit = sizing_.page_limit() + (is_in_grace_ && bytes <= kLargestCell ? kGraceBytes : 0);
    if (bytes > kLargestCell) {
      // A huge object must not bring on a collection at once, or it would always be promoted while still in use.
      return space.allocate_large(bytes, flags.GenerationalGC ? std::min(bytes, sizing_.nursery() / 2) : bytes, limit);
    }
    const size_t size_class = fast_paths().size_class(bytes, Contents::References);
    space.give_cells(mutator.cells[size_class], size_class, limit);
    return allocate_from_cells(mutator, bytes, Contents::References);
  }

  // The heap is at its limit. Tries ever dearer remedies, with the world stopped so that no other thread gains by them.
  void* make_room(Mutator& mutator, size_t bytes) {
    sweep(SIZE_MAX);
    if (void* cell = take_memory(mutator, bytes)) return cell;
    if (flags.GenerationalGC) {
      collect_young_objects(kAllocationFailure);
      sweep(SIZE_MAX);
      if (void* cell = take_memory(mutator, bytes)) return cell;
    }
    if (sizing_.whole_policy() == Referents::KeepSoft) {
      collect_whole_heap(kAllocationFailure, Referents::KeepSoft);
      if (void* cell = take_memory(mutator, bytes)) return cell;
    }
    collect_whole_heap(kAllocationFailure, Referents::KeepNone);
    void* cell = take_memory(mutator, bytes);
    if (cell == nullptr) is_in_grace_ = true;
    return cell;
  }

  // Policy.

  bool is_collection_due(size_t bytes) const {
    const size_t allocated = space.allocated_bytes();
    if (flags.GenerationalGC) {
      if (allocated <= sizing_.nursery() / 8) return false;
      // An early remark has less to trace, and frees memory sooner.
      if (is_marking_ && background_.is_idle() && allocated > sizing_.nursery() / 4) return true;
      if (was_remark_cut_ && allocated > sizing_.nursery() / kHaste) return true;
      return allocated + bytes > sizing_.nursery() || remembered_entries().size() > kMostRemembered;
    }
    if (space.is_sweeping()) return false;
    const size_t used = space.old_bytes() + allocated + bytes;
    if (is_marking_) return background_.is_idle() || (sizing_.is_marking_late(used) && allocated > sizing_.nursery());
    return sizing_.wants_marking(used);
  }

  void collect_as_planned() {
    if (!flags.ConcurrentGC && (!flags.GenerationalGC || sizing_.wants_marking(space.old_bytes()))) {
      collect_whole_heap(kAllocationFailure, sizing_.whole_policy());
    } else {
      collect_young_objects(kAllocationFailure);
    }
  }

  bool wants_cycle() const {
    if (!flags.ConcurrentGC || space.is_sweeping()) return false;
    return !flags.GenerationalGC || flags.FullGCALot || sizing_.wants_marking(space.old_bytes());
  }

  void stress() {
    const size_t request = ++requests_;
    if (flags.FullGCALot && request % kFullGCInterval == 0) {
      collect_all("FullGCALot");
    } else if (flags.ScavengeALot && fast_paths().has_barrier && request % kScavengeInterval == 0) {
      collect_young_objects("ScavengeALot");
    }
  }

  // Pauses.

  void pause(std::string_view cause, FunctionRef<void(PauseEnded&)> work) {
    const Clock::time_point start = Clock::now();
    background_.interrupt();
    host_.stop_world([&] {
      PauseEnded event{.id = next_id_, .cause = cause, .used_before = space.used_bytes()};
      background_.suspend();
      was_remark_cut_ = false;
      host_.for_each_mutator([](Mutator& mutator) { mutator = {}; });
      work(event);
      remembered_set.harmless = is_marking_ ? space.marks() : space.old();
      if (flags.VerifyAfterGC) audit_heap(space);
      background_.resume();
      if (event.id == next_id_) ++next_id_;
      event.used_after = space.used_bytes();
      event.committed = space.committed_bytes();
      event.duration = Clock::now() - start;
      emit([&] { return event; });
      if (is_marking_ && event.id == cycle_id_) begin_phase("Mark");
      if (space.is_sweeping() && event.id == cycle_id_) begin_phase("Sweep");
    });
    background_.wake();
  }

  void collect_young_objects(std::string_view cause) {
    const size_t to_whole_nursery = was_remark_cut_ ? kHaste : 1;
    pause(cause, [&](PauseEnded& event) {
      const bool was_idle = background_.is_idle();
      const Clock::time_point deadline = Clock::now() + kLongestRemark;
      pause_marker_.begin(Marker::Job::Young, sizing_.young_policy());
      revisit_remembered_set();
      beside_background_marker([&] {
        set_young_collection(true);
        mark_from_roots();
        set_young_collection(false);
        space.sweep_open_blocks();
      });
      sizing_.after_young_collection(pause_marker_.work_done() * to_whole_nursery, pause_marker_.roots_seen());

      const bool may_finish =
          is_marking_ && (was_idle || background_.is_idle() || sizing_.is_marking_late(space.old_bytes()));
      if (may_finish && try_to_finish_marking(deadline)) {
        event = {.id = cycle_id_, .kind = "Remark", .used_before = event.used_before};
      } else if (!is_marking_ && wants_cycle()) {
        event.kind = "Initial Mark";
        begin_marking();
      } else {
        event.kind = "Young";
      }
    });
  }

  // A pause leaves the other cores idle. Listeners hear of one marking at a time.
  void beside_background_marker(FunctionRef<void()> work) {
    if (!concurrent_marker_.has_work() || Marker::has_listeners()) return work();
    concurrent_marker_.follow_young_objects(true);
    background_.resume();
    background_.wake();
    work();
    background_.suspend();
    concurrent_marker_.follow_young_objects(false);
  }

  void collect_whole_heap(std::string_view cause, Referents policy) {
    pause(cause, [&](PauseEnded& event) {
      event.kind = "Full";
      sweep(SIZE_MAX);
      if (is_marking_) abandon_marking();
      empty_remembered_set([](Object& /*holder*/, auto&& /*part*/) {});
      pause_marker_.begin(Marker::Job::Whole, policy);
      mark_from_roots();
      marking_work_ = pause_marker_.work_done();
      space.adopt_marks(policy == Referents::KeepNone);
      sweep(SIZE_MAX);
    });
  }

  void mark_from_roots() {
    visit_roots(pause_marker_);
    pause_marker_.drain(Marker::kAllWork);
    pause_marker_.tell_end();
    process_references(pause_marker_, host_);
  }

  // What was written may point at young objects, and at old ones that the concurrent marker has not seen.
  void revisit_remembered_set() {
    empty_remembered_set([&](Object& holder, auto&& part) {
      pause_marker_.revisit_written(holder, part);
      if (is_marking_ && concurrent_marker_.is_marked(&holder)) concurrent_marker_.revisit_written(holder, part);
    });
  }

  // The concurrent cycle.

  void begin_marking() {
    is_marking_ = true;
    cycle_id_ = next_id_;
    remark_budget_ = kFirstRemarkBudget;
    concurrent_marker_.begin(Marker::Job::Concurrent, sizing_.whole_policy());
    visit_roots(concurrent_marker_);
  }

  // The young collection has linked them into the pending list, perhaps after the background thread had read them.
  // They are all that was written in this pause.
  void revisit_enqueued_references() {
    for (const uintptr_t entry : remembered_entries()) {
      Object& reference = *pointer_to<Object>(entry);
      if (concurrent_marker_.is_marked(&reference)) concurrent_marker_.revisit(reference);
    }
  }

  // What the young collection just traced is new to the concurrent marker too, so the budget exceeds that work. A large
  // heap misses the cache more often, so the clock may cut an attempt short; the next young collection then comes
  // sooner. Near the heap's limit the clock does not count and the budget keeps growing, so the cycle ends even if the
  // program outruns the background thread.
  bool drain_within_budget(Clock::time_point deadline) {
    const bool is_urgent = space.block_bytes() > sizing_.page_limit() / 8 * 7;
    const size_t budget = remark_budget_ + pause_marker_.work_done();
    for (size_t done = 0; done < budget && !was_remark_cut_; done += kWorkBetweenLooks) {
      if (concurrent_marker_.drain(kWorkBetweenLooks)) return true;
      was_remark_cut_ = !is_urgent && Clock::now() > deadline;
    }
    if (remark_budget_ < kUsualRemarkBudget || is_urgent) remark_budget_ += remark_budget_ / 4;
    return false;
  }

  bool try_to_finish_marking(Clock::time_point deadline) {
    revisit_enqueued_references();
    visit_roots(concurrent_marker_);
    if (!drain_within_budget(deadline)) return false;
    end_phase();
    is_marking_ = false;
    concurrent_marker_.tell_end();
    process_references(concurrent_marker_, host_);
    marking_work_ = concurrent_marker_.work_done();
    space.adopt_marks(sizing_.is_tight());
    return true;
  }

  void abandon_marking() {
    end_phase();
    is_marking_ = false;
    concurrent_marker_.drop_work();
    space.clear_marks();
  }

  void sweep(size_t blocks) {
    if (!space.sweep_some(blocks)) return;
    end_phase();
    sizing_.after_whole_collection(space.old_bytes(), space.block_bytes(), marking_work_);
    if (space.block_bytes() + kGraceBytes < sizing_.page_limit()) is_in_grace_ = false;
    space.plan(sizing_.worth_keeping(), sizing_.is_growing());
  }

  void begin_phase(std::string_view name) {
    phase_ = name;
    phase_start_ = Clock::now();
    emit([&] { return ConcurrentPhase{cycle_id_, name}; });
  }

  void end_phase() {
    if (!phase_.empty()) emit([&] { return ConcurrentPhase{cycle_id_, phase_, Clock::now() - phase_start_}; });
    phase_ = {};
  }

  Host& host_;
  Sizing sizing_;
  Marker pause_marker_{space};
  Marker concurrent_marker_{space};
  BackgroundMarker background_{concurrent_marker_};

  std::atomic<size_t> requests_ = 0;
  std::atomic<bool> is_collecting_ = false;
  bool is_in_grace_ = false;

  bool is_marking_ = false;
  size_t remark_budget_ = 0;
  bool was_remark_cut_ = false;  // in the last pause
  size_t marking_work_ = 0;      // of the last whole heap

  uint64_t next_id_ = 0;
  uint64_t cycle_id_ = UINT64_MAX;
  std::string_view phase_;
  Clock::time_point phase_start_;
};

}  // namespace

std::unique_ptr<Collector> make_mark_sweep_collector(Host& host, size_t limit) {
  return std::make_unique<MarkSweepCollector>(host, limit);
}

}  // namespace kiln::gc
