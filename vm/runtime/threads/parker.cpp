#include "runtime/threads/parker.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "base/spin_lock.h"

namespace kiln {

// Threads that hand work to and fro answer sooner than a sleeping CPU wakes up. The looks are far enough apart that the
// owner of a contended lock gets some work done between them.
bool Parker::spin(Deadline deadline) {
  constexpr std::chrono::microseconds kLongestSpin(40);
  constexpr int kPausesPerLook = 64, kLongestBackOff = 128;
  if (sleeps_before_spin_ != 0) {
    --sleeps_before_spin_;
    return false;
  }
  const Clock::time_point end = std::min(Clock::now() + kLongestSpin, deadline.value_or(Clock::time_point::max()));
  do {
    pause_cpu(kPausesPerLook);
    if (state_ == kGiven) {
      back_off_ /= 2;
      return try_take();
    }
  } while (Clock::now() < end);
  sleeps_before_spin_ = back_off_ = std::min(2 * back_off_ + 1, kLongestBackOff);
  return false;
}

void Parker::park(Deadline deadline) {
  if (spin(deadline) || state_.fetch_sub(1) == kGiven) return;
  timespec until{};
  if (deadline) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(*deadline);
    until = {seconds.time_since_epoch().count(), (*deadline - seconds).count()};
  }
  // This form of the call takes an absolute time on the monotonic clock, which is Clock.
  syscall(SYS_futex, &state_, FUTEX_WAIT_BITSET_PRIVATE, kWaiting, deadline ? &until : nullptr, nullptr,
          FUTEX_BITSET_MATCH_ANY);
  state_.store(kEmpty);
}

void Parker::Wake::operator()(void* futex) const { syscall(SYS_futex, futex, FUTEX_WAKE_PRIVATE, 1); }

}  // namespace kiln
