#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "base/clock.h"

namespace kiln {

using Deadline = std::optional<Clock::time_point>;  // none means for ever

// A permit that one thread waits for and any thread may give. Permits do not add up.
class Parker {
 public:
  // Wakes the waiting thread as it ends. One that is woken under a lock often takes the waker's CPU, and then all wait
  // for that lock; so keep this until the lock is free. The Parker may be gone by then, which does the system no harm.
  struct Wake {
    void operator()(void* futex) const;
  };
  using Wakeup = std::unique_ptr<void, Wake>;

  bool try_take() { return state_.exchange(kEmpty) == kGiven; }
  // Takes the permit, waiting for it until the deadline. May also return early for no reason.
  void park(Deadline deadline);
  Wakeup unpark() { return Wakeup(state_.exchange(kGiven) == kWaiting ? &state_ : nullptr); }

 private:
  bool spin(Deadline deadline);

  // park() steps the state down by one: that takes a permit, or else tells unpark() to wake a sleeper.
  static constexpr int32_t kWaiting = -1, kEmpty = 0, kGiven = 1;
  std::atomic<int32_t> state_ = kEmpty;
  // A thread that seldom waits never spins, and one whose spins fail does so ever more rarely.
  uint8_t back_off_ = 8;
  uint8_t sleeps_before_spin_ = 8;
};

}  // namespace kiln
