#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kiln::gc {

// One thread's share of the heap. Generated code reaches it through the thread register. Every collection empties it.
struct Mutator {
  // What is left of something that the thread uses without a lock. It is used up when `next` equals `end`.
  struct Cursor {
    uintptr_t next = 0;
    uintptr_t end = 0;
  };
  static constexpr size_t kSizeClasses = 64;

  Cursor remembered;                         // room in the remembered set (gc/remembered_set.h)
  std::array<Cursor, kSizeClasses> cells{};  // free cells, by size class (gc/free_cell.h)
};

}  // namespace kiln::gc
