// Sleeping, parking and interrupting.
#pragma once

#include "runtime/threads/thread.h"

namespace kiln {

// `delay` from now; for ever if that lies beyond the clock's range.
Deadline deadline_after(Duration delay);

Result<void> sleep(Thread& thread, Deadline deadline);  // raises InterruptedException
void park(Thread& thread, Deadline deadline);           // LockSupport; its counterpart is thread.permit.unpark()

// Ends the target's sleep, wait or park. The library has already set its interrupt status.
void wake_for_interrupt(Thread& target);

// Thread.stop(): the target throws `throwable` at its next poll in Java code. Call with the world stopped.
void throw_asynchronously(Thread& target, Object& throwable);
Result<void> raise_asynchronous_exception(Thread& thread);  // if there is one

// The steps that every interruptible wait is made of.
bool must_stop_waiting(Thread& thread, Deadline deadline);
void park_in_native(Thread& thread, Parker& parker, Deadline deadline);
void set_activity(Thread& thread, ThreadActivity activity);

// Tells the library what the thread does, for a scope.
class ScopedActivity {
 public:
  ScopedActivity(Thread& thread, ThreadActivity activity, Object* awaited_lock = nullptr);
  ScopedActivity(const ScopedActivity&) = delete;
  ScopedActivity& operator=(const ScopedActivity&) = delete;
  ~ScopedActivity();

 private:
  Thread& thread_;
};

}  // namespace kiln
