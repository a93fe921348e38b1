#include "runtime/memory/heap.h"

#include <atomic>

#include "base/events.h"
#include "base/flags.h"
#include "base/machine_limits.h"
#include "base/start_failure.h"
#include "base/text.h"
#include "gc/barrier.h"
#include "gc/collector.h"
#include "gc/events.h"
#include "gc/heap_walk.h"
#include "gc/layout.h"
#include "gc/roots.h"
#include "model/library_layout.h"
#include "runtime/code/compile_queue.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/turns.h"

namespace kiln {
namespace {

// A compressed reference. It is a plain integer so that the handler thread can wait on it as on a futex.
KILN_SAVED std::atomic<uint32_t> pending_references = 0;

Object* first_pending_reference() { return expand(Compressed{pending_references.load()}); }

class RuntimeHost final : public gc::Host {
 public:
  void stop_world(FunctionRef<void()> operation) override {
    with_world_stopped(operation);
    if (!has_pending_references()) return;
    ThreadList::start_deferred();
    pending_references.notify_all();
  }

  void after_planned_pause() override { let_others_finish(); }

  void for_each_mutator(FunctionRef<void(gc::Mutator&)> visit) override {
    ThreadList::for_each([&](Thread& thread) { visit(thread.mutator); });
  }

  void enqueue(Object& reference) override {
    gc::store_field(reference, library_layout.reference_discovered, first_pending_reference());
    pending_references = static_cast<uint32_t>(compress(&reference));
  }
};

gc::Collector* the_collector = nullptr;  // never destroyed: threads outlive main()
size_t heap_limit = 0;

// For the whole VM, with a heap of this limit.
size_t addresses_needed(size_t limit) {
  constexpr size_t kOthers = 3 * kGB / 2;  // metadata, code, stacks, the JDK's files and malloc
  return gc::object_range_for(limit).size() + gc::table_range_for(limit).size() + kOthers;
}

// A quarter of the memory, or less if `ulimit -v` leaves too few addresses for that.
size_t default_limit() {
  constexpr size_t kLeast = 16 * kMB;  // the start-up image fits
  size_t limit = usable_memory() / 4;
  while (limit > kLeast && addresses_needed(align_up(limit, 2 * kMB)) > usable_addresses()) limit -= limit / 8;
  return std::max(limit, kLeast);
}

size_t choose_heap_limit() {
  const size_t wanted = flags.MaxHeapSize != 0 ? flags.MaxHeapSize : std::max(default_limit(), flags.InitialHeapSize);
  return align_up(std::min(wanted, gc::kObjectArea.size()), 2 * kMB);
}

}  // namespace

void create_heap() {
  heap_limit = choose_heap_limit();
  // Now is the time to find out: the JDK's libjimage.so crashes if the system refuses its mapping.
  if (const size_t needed = addresses_needed(heap_limit); needed > usable_addresses()) {
    fail_to_start(format("Could not reserve %zu KB for the VM and its heap: ulimit -v allows %zu KB", needed / kKB,
                         usable_addresses() / kKB));
  }
  const auto make_collector = flags.UseBoehmGC ? gc::make_boehm_collector : gc::make_mark_sweep_collector;
  the_collector = make_collector(*new RuntimeHost, heap_limit).release();
  gc::add_root_source("pending references", [](gc::RootVisitor& visitor) { visitor.visit(first_pending_reference()); });
  emit([] { return gc::CollectorChosen{collector().name(), heap_limit}; });
}

gc::Collector& collector() { return *the_collector; }

void join_heap(Thread& thread) { thread.mutator = {}; }

void leave_heap(Thread& thread) { collector().retire(thread.mutator); }

void collect_on_request(Thread& thread) {
  if (flags.DisableExplicitGC) return;
  thread.enter_native();  // so that no stale word in a C++ frame keeps a weak reference from clearing
  with_compiler_paused([] { collector().collect_all("System.gc()"); });  // a compilation keeps every class loaded
  thread.leave_native();
  let_others_finish();
}

HeapUsage heap_usage() {
  const gc::Usage usage = collector().usage();
  const size_t committed = std::min(std::max(usage.committed, flags.InitialHeapSize), heap_limit);
  return {std::min(usage.used, committed), committed, heap_limit};
}

std::vector<AddressRange> seal_heap() { return collector().seal(); }

void for_each_object(FunctionRef<void(Object&)> visit) {
  with_world_stopped([&] {
    gc::walk_heap([](uintptr_t) -> Object* { return nullptr; }, [&](const gc::Sighting& seen) { visit(seen.object); });
  });
}

Object* take_pending_references() { return expand(Compressed{pending_references.exchange(0)}); }

bool has_pending_references() { return pending_references != 0; }

void await_pending_references(Thread& thread) {
  thread.enter_native();
  pending_references.wait(0);
  thread.leave_native();
}

}  // namespace kiln
