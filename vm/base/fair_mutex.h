#pragma once

#include <atomic>
#include <cstdint>

namespace kiln {

// Threads get it in the order in which they ask. One that locks a std::mutex in a loop can keep the others out for
// ever.
class FairMutex {
 public:
  void lock() {
    const uint32_t ticket = next_ticket_++;
    for (uint32_t served = served_; served != ticket; served = served_) served_.wait(served);
  }
  void unlock() {
    ++served_;
    served_.notify_all();
  }

 private:
  std::atomic<uint32_t> next_ticket_ = 0;
  std::atomic<uint32_t> served_ = 0;
};

}  // namespace kiln
