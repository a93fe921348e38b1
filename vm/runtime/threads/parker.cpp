#include "runtime/threads/parker.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace kiln {

void Parker::park(Deadline deadline) {
  if (state_.fetch_sub(1) == kGiven) return;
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
