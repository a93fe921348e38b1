// The seam between a collector and the rest of the VM. The runtime sees a Collector, and a collector sees a Host.
// Generated code sees neither: it allocates from a Mutator's free cells, steered by the collector's FastPaths.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "gc/fast_paths.h"
#include "gc/free_cell.h"
#include "gc/mutator.h"

namespace kiln::gc {

class Host {
 public:
  virtual ~Host() = default;
  // Runs `operation` while no other thread touches the heap. Calls may nest. On the way out the caller passes no
  // safepoint, so a cell that `operation` allocates is still there for it.
  virtual void stop_world(FunctionRef<void()> operation) = 0;
  // The world runs again and the caller holds no new cell yet, so this may block.
  virtual void after_planned_pause() {}
  // These two are called with the world stopped.
  virtual void for_each_mutator(FunctionRef<void(Mutator&)> visit) = 0;
  virtual void enqueue(Object& reference) = 0;  // a java.lang.ref.Reference whose referent has become unreachable
};

struct Usage {
  size_t used = 0;
  size_t committed = 0;
};

class Collector {
 public:
  explicit Collector(const FastPaths& fast_paths) : fast_paths_(fast_paths) {}
  virtual ~Collector() = default;

  const FastPaths& fast_paths() const { return fast_paths_; }

  // Zeroed memory for an object, or null if even a collection makes no room. The caller writes the header before its
  // next safepoint.
  void* allocate(Mutator& mutator, size_t bytes, Contents contents) {
    void* cell = allocate_from_cells(mutator, bytes, contents);
    return cell != nullptr ? cell : allocate_slowly(mutator, bytes, contents);
  }

  virtual std::string_view name() const = 0;
  virtual void retire(Mutator& mutator) = 0;             // its thread ends
  virtual void collect_all(std::string_view cause) = 0;  // returns when the whole heap has been collected
  virtual Usage usage() const = 0;
  // Readies the heap for a start-up image, and returns the memory to save, in rising order; none if it cannot be saved.
  virtual std::vector<AddressRange> seal() { return {}; }

 protected:
  void* allocate_from_cells(Mutator& mutator, size_t bytes, Contents contents) const {
    if (bytes > fast_paths_.largest_cell) return nullptr;
    const size_t size_class = fast_paths_.size_class(bytes, contents);
    return take_free_cell(mutator.cells[size_class], fast_paths_.cell_sizes[size_class]);
  }

  virtual void* allocate_slowly(Mutator& mutator, size_t bytes, Contents contents) = 0;

 private:
  FastPaths fast_paths_;
};

// A process has one heap, at a fixed address. `limit` is the most memory that it may use; the flags say the rest.
std::unique_ptr<Collector> make_mark_sweep_collector(Host& host, size_t limit);
std::unique_ptr<Collector> make_boehm_collector(Host& host, size_t limit);

}  // namespace kiln::gc
