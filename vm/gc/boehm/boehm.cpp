// -XX:+UseBoehmGC: the Boehm-Demers-Weiser collector, as a baseline for Kiln's own.
//
// The library allocates, marks and sweeps. Kiln stops the threads and decides when, so the library
// sends no signal. To keep the comparison fair, threads allocate inline from cells that they fetch a block at a time,
// arrays of primitives are never scanned, there is no write barrier, and the heap has the same limit.
#include <sys/mman.h>

#include <atomic>
#include <cstring>

#include "base/events.h"
#include "base/flags.h"
#include "gc/boehm/boehm_marking.h"
#include "gc/boehm/library.h"
#include "gc/collector.h"
#include "gc/events.h"
#include "gc/policy.h"

namespace kiln::gc {
namespace {

// The library rounds to 16 bytes, and cuts its cells from blocks of 4 KB. The second half are for primitives.
constexpr size_t kLibraryBlock = 4 * kKB;
constexpr size_t kLargestCell = kLibraryBlock / 2;
constexpr uint8_t kFirstPrimitiveClass = Mutator::kSizeClasses / 2;

constexpr auto kCellSizes = [] {
  std::array<uint16_t, Mutator::kSizeClasses> sizes{};
  for (size_t index = 0, size = 0; size < kLargestCell; ++index) {
    size = kLibraryBlock / (kLibraryBlock / (size + 16)) / 16 * 16;  // the largest of which as many fit a block
    sizes[index] = sizes[index + kFirstPrimitiveClass] = size;
  }
  return sizes;
}();
constexpr auto kReferenceClasses = size_classes_by_words<kLargestCell>(kCellSizes, 0);
constexpr auto kPrimitiveClasses = size_classes_by_words<kLargestCell>(kCellSizes, kFirstPrimitiveClass);

AddressRange unused_addresses;

class BoehmCollector final : public Collector {
 public:
  BoehmCollector(Host& host, size_t limit)
      : Collector({kLargestCell, kReferenceClasses.data(), kPrimitiveClasses.data(), kCellSizes.data()}),
        host_(host),
        limit_(limit) {
    unused_addresses = object_range_for(limit);
    reserve(unused_addresses, Access::Data, "the Java heap");
    prefer_huge_pages(unused_addresses);
    reserve(kFirstObjectBits.range, Access::Data, "the garbage collector's tables");

    GC_set_no_dls(1);  // static data holds no roots
    GC_set_all_interior_pointers(0);
    GC_set_dont_precollect(1);
    GC_init();
    GC_disable();
    GC_clear_roots();
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_allow_register_threads();  // turns on its locks and its marker threads
    GC_unregister_my_thread();
    reference_kind_ = BoehmMarking::install();
  }

  std::string_view name() const override { return "Boehm"; }
  Usage usage() const override { return {used(), GC_get_heap_size()}; }
  void retire(Mutator& mutator) override { mutator = {}; }
  void collect_all(std::string_view cause) override { collect(cause, Referents::KeepSoft); }

 private:
  size_t used() const { return live_ + allocated_; }

  void* allocate_slowly(Mutator& mutator, size_t bytes, Contents contents) override {
    const size_t request = ++requests_;
    const size_t allowed = headroom(live_, live_ * 2 / 3);  // the library's own default, for objects with references
    const bool is_due = allocated_ > allowed || (flags.FullGCALot && request % kFullGCInterval == 0);
    if (is_due && !is_collecting_.exchange(true)) {
      collect_all(kAllocationFailure);
      is_collecting_ = false;
      host_.after_planned_pause();
    }
    void* cell = take_memory(mutator, bytes, contents);
    for (const Referents policy : {Referents::KeepSoft, Referents::KeepNone}) {
      if (cell != nullptr) break;
      host_.stop_world([&] {
        collect(kAllocationFailure, policy);
        cell = take_memory(mutator, bytes, contents);
      });
    }
    return cell;
  }

  void* take_memory(Mutator& mutator, size_t bytes, Contents contents) {
    // As in Kiln's own collector, the limit is on memory in use. The library's would count the holes between.
    if (used() + bytes > limit_) return nullptr;
    const int kind = contents == Contents::References ? reference_kind_ : GC_I_PTRFREE;
    if (bytes > kLargestCell) {
      void* cell = GC_generic_malloc(bytes, kind);
      if (cell == nullptr) return nullptr;
      hand_out(address_of(cell), bytes, contents);
      allocated_ += bytes;
      return cell;
    }
    const size_t size_class = fast_paths().size_class(bytes, contents);
    void* list = nullptr;
    GC_generic_malloc_many(kCellSizes[size_class], kind, &list);
    mutator.cells[size_class] = adopt_cells(list, kCellSizes[size_class], contents);
    return allocate_from_cells(mutator, bytes, contents);
  }

  // Turns the library's list, which runs downwards through one block, into Kiln's, which runs upwards. A cell from
  // another block waits for the next collection.
  Mutator::Cursor adopt_cells(void* list, size_t cell_size, Contents contents) {
    if (list == nullptr) return {};
    const uintptr_t block = address_of(list) / kLibraryBlock;
    const uintptr_t last = address_of(list);
    const uintptr_t end = end_for_list_with_gaps(block * kLibraryBlock);
    uintptr_t first = end;
    size_t bytes = 0;
    bool has_gaps = false;
    while (list != nullptr) {
      const uintptr_t cell = address_of(std::exchange(list, GC_NEXT(list)));
      if (cell / kLibraryBlock != block) continue;
      hand_out(cell, cell_size, contents);
      has_gaps |= cell != last - bytes;
      link_free_cell(cell, cell_size, std::exchange(first, cell));
      bytes += cell_size;
    }
    allocated_ += bytes;
    if (has_gaps) return {first, end};
    link_free_cell(last, cell_size, last + cell_size);
    return {first, last + cell_size};
  }

  static void hand_out(uintptr_t cell, size_t bytes, Contents contents) {
    if (contents == Contents::Primitives) std::memset(pointer_to<void>(cell), 0, bytes);
    BoehmMarking::kHandedOut.set(bit_of(cell));  // no other thread has cells in this block, so the word is not shared
  }

  void collect(std::string_view cause, Referents policy) {
    const Clock::time_point start = Clock::now();
    host_.stop_world([&] {
      const size_t used_before = used();
      host_.for_each_mutator([](Mutator& mutator) { mutator = {}; });
      BoehmMarking(host_, policy).run();
      BoehmMarking::kHandedOut.fill(bit_of(kObjectArea.begin), bit_of(unused_addresses.begin), false);
      live_ = GC_get_heap_size() - GC_get_free_bytes();
      allocated_ = 0;
      const uint64_t id = next_id_++;
      emit([&] { return PauseEnded{id, "Full", cause, used_before, live_, usage().committed, Clock::now() - start}; });
    });
  }

  Host& host_;
  const size_t limit_;
  int reference_kind_ = 0;
  size_t live_ = 0;  // in whole blocks
  std::atomic<size_t> allocated_ = 0;
  std::atomic<size_t> requests_ = 0;
  std::atomic<bool> is_collecting_ = false;
  uint64_t next_id_ = 0;
};

}  // namespace

std::unique_ptr<Collector> make_boehm_collector(Host& host, size_t limit) {
  flags.ClassUnloading = false;  // the library may look at a dead object, and so at its class
  return std::make_unique<BoehmCollector>(host, limit);
}

// The library's mmap (cmake/Dependencies.cmake), called with its lock held. New memory comes from the object area.
extern "C" void* kiln_boehm_mmap(void* address, size_t bytes, int protection, int options, int file, off_t offset) {
  if ((options & MAP_FIXED) != 0) return mmap(address, bytes, protection, options, file, offset);
  if (bytes > unused_addresses.size()) return MAP_FAILED;
  return pointer_to<void>(std::exchange(unused_addresses.begin, unused_addresses.begin + align_up(bytes, kPageSize)));
}

}  // namespace kiln::gc
