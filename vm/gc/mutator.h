#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kiln::gc {

// One thread's share of the heap. For each size class it has a run of free, zeroed cells, and allocates by bumping
// `next` towards `limit`. Generated code reaches it through the thread register. Every collection empties it.
struct Mutator {
  static constexpr size_t kSizeClasses = 64;
  using BySizeClass = std::array<uintptr_t, kSizeClasses>;

  BySizeClass next{};
  BySizeClass limit{};
  BySizeClass later_runs{};  // the first of a chain of further runs, or 0 (gc/free_run.h)
};

}  // namespace kiln::gc
