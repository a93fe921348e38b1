#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "base/clock.h"

namespace kiln {

using Deadline = std::optional<Clock::time_point>;  // none means for ever

// A permit that one thread waits for and any thread may give. Permits do not add up.
class Parker {
 public:
  bool try_take() { return state_.exchange(kEmpty) == kGiven; }
  // Takes the permit, waiting for it until the deadline. May also return early for no reason.
  void park(Deadline deadline);
  void unpark();

 private:
  static constexpr int32_t kWaiting = -1, kEmpty = 0, kGiven = 1;
  std::atomic<int32_t> state_ = kEmpty;
};

}  // namespace kiln
