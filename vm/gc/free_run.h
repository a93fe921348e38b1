// A run is a stretch of free, zeroed cells of one size. The runs that wait their turn in a Mutator form a chain through
// their own first words, so generated code can go on to the next one without calling the runtime.
#pragma once

#include <cstdint>
#include <utility>

#include "gc/mutator.h"
#include "model/object.h"

namespace kiln::gc {

struct FreeRun {
  uint32_t no_class = 0;  // where an object has its class: this is how a free cell is told from a new object
  uint16_t bytes = 0;
  uint16_t distance_to_next = 0;  // in bytes, upwards; 0 ends the chain
};
static_assert(sizeof(FreeRun) == sizeof(Object));

// Builds a chain from runs that lie within 64 KB, in ascending order.
class RunChain {
 public:
  void append(AddressRange run) {
    pointer_to<FreeRun>(run.begin)->bytes = static_cast<uint16_t>(run.size());
    if (last_ == 0) {
      first_ = run.begin;
    } else {
      pointer_to<FreeRun>(last_)->distance_to_next = static_cast<uint16_t>(run.begin - last_);
    }
    last_ = run.begin;
  }

  uintptr_t first() const { return first_; }

 private:
  uintptr_t first_ = 0;
  uintptr_t last_ = 0;
};

// False if the chain has ended.
inline bool start_next_run(Mutator& mutator, size_t size_class) {
  const uintptr_t begin = mutator.later_runs[size_class];
  if (begin == 0) return false;
  const FreeRun run = std::exchange(*pointer_to<FreeRun>(begin), {});
  mutator.next[size_class] = begin;
  mutator.limit[size_class] = begin + run.bytes;
  mutator.later_runs[size_class] = run.distance_to_next == 0 ? 0 : begin + run.distance_to_next;
  return true;
}

}  // namespace kiln::gc
