#pragma once

#include <sched.h>

#include <atomic>

namespace kiln {

// One step of a busy wait, which leaves the core to its other thread.
inline void pause_cpu(int times = 1) {
  for (int count = 0; count < times; ++count) __builtin_ia32_pause();
}

// A lock that is plain data, so it may live in an arena. Guards only a few instructions that never block.
class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) await_release();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  // Yielding can cost a whole time slice, so it is for a holder that seems to have lost its core.
  void await_release() const {
    constexpr int kSpins = 200;
    for (int spin = 0; spin < kSpins; ++spin) {
      if (!held_.load(std::memory_order_relaxed)) return;
      pause_cpu();
    }
    sched_yield();
  }

  std::atomic<bool> held_ = false;
};

}  // namespace kiln
