#include "gc/collector.h"

#include <utility>

#include "gc/free_run.h"

namespace kiln::gc {

void* Collector::allocate_from_runs(Mutator& mutator, size_t bytes, Contents contents) const {
  if (bytes > fast_paths_.largest_cell) return nullptr;
  const size_t size_class = fast_paths_.size_class(bytes, contents);
  uintptr_t& next = mutator.next[size_class];
  if (next == mutator.limit[size_class] && !start_next_run(mutator, size_class)) return nullptr;
  return pointer_to<void>(std::exchange(next, next + fast_paths_.cell_sizes[size_class]));
}

}  // namespace kiln::gc
