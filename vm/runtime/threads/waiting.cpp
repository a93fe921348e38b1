#include "runtime/threads/waiting.h"

#include <limits>

#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/threads/safepoint.h"

namespace kiln {

void set_activity(Thread& thread, ThreadActivity activity) {
  thread.activity = activity;
  if (activity == ThreadActivity::Blocked) {
    ++thread.times_blocked;
  } else if (activity != ThreadActivity::Runnable) {
    ++thread.times_waited;
  }
  if (thread.java_thread != nullptr) library->publish_activity(thread, activity);
}

ScopedActivity::ScopedActivity(Thread& thread, ThreadActivity activity, Object* awaited_lock) : thread_(thread) {
  thread.awaited_lock = awaited_lock;
  set_activity(thread, activity);
}

ScopedActivity::~ScopedActivity() {
  thread_.awaited_lock = nullptr;
  set_activity(thread_, ThreadActivity::Runnable);
}

Deadline deadline_after(Duration delay) {
  const Clock::time_point now = Clock::now();
  return delay < Clock::time_point::max() - now ? Deadline(now + delay) : std::nullopt;
}

bool must_stop_waiting(Thread& thread, Deadline deadline) {
  return library->is_interrupted(thread, false) || thread.asynchronous_exception != nullptr ||
         (deadline && Clock::now() >= *deadline);
}

void park_in_native(Thread& thread, Parker& parker, Deadline deadline) {
  thread.enter_native();
  parker.park(deadline);
  thread.leave_native();
}

Result<void> raise_asynchronous_exception(Thread& thread) {
  if (thread.asynchronous_exception == nullptr) return {};
  return raise_object(thread, std::exchange(thread.asynchronous_exception, nullptr));
}

Result<void> sleep(Thread& thread, Deadline deadline) {
  {
    const ScopedActivity activity(thread, ThreadActivity::Sleeping);
    while (!must_stop_waiting(thread, deadline)) park_in_native(thread, thread.wakeup, deadline);
  }
  KILN_TRY(raise_asynchronous_exception(thread));
  if (library->is_interrupted(thread, true)) return raise(thread, Error::InterruptedException, "sleep interrupted");
  return {};
}

void park(Thread& thread, Deadline deadline) {
  if (thread.permit.try_take() || must_stop_waiting(thread, deadline)) return;
  const ScopedActivity activity(thread, deadline ? ThreadActivity::TimedParked : ThreadActivity::Parked);
  park_in_native(thread, thread.permit, deadline);
}

void wake_for_interrupt(Thread& target) {
  target.wakeup.unpark();
  target.permit.unpark();
}

void throw_asynchronously(Thread& target, Object& throwable) {
  target.asynchronous_exception = &throwable;
  target.poll_limit = std::numeric_limits<uintptr_t>::max();
  wake_for_interrupt(target);
}

}  // namespace kiln
