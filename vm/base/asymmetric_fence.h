// Fences for two threads that each write their own flag and then read the other's, where one does so often and the
// other seldom. The system call behind the heavy fence makes every CPU that runs one of the process's threads order its
// accesses, so the light fence has only the compiler to hold back.
#pragma once

#include <atomic>

namespace kiln {

inline constinit bool has_asymmetric_fences = false;  // without them, both fences are ordinary ones

// Call it before there is a second thread. Later the system takes milliseconds over it.
void enable_asymmetric_fences();

inline void light_fence() {
  if (!has_asymmetric_fences) [[unlikely]]
    std::atomic_thread_fence(std::memory_order_seq_cst);
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

void heavy_fence();

}  // namespace kiln
