#pragma once

#include <array>
#include <cstdint>

namespace kiln::gc {

// One thread's share of the heap. Generated code reaches it through the thread register.
struct Mutator {
  // A run of free, zeroed cells of one size class.
  struct Cursor {
    uintptr_t next = 0;
    uintptr_t limit = 0;
  };
  static constexpr size_t kSizeClasses = 64;

  std::array<Cursor, kSizeClasses> cursors{};
};

}  // namespace kiln::gc
