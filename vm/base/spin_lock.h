#pragma once

#include <sched.h>

#include <atomic>

namespace kiln {

// A lock that is plain data, so it may live in an arena. Guards only a few instructions that never block.
class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) sched_yield();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

}  // namespace kiln
