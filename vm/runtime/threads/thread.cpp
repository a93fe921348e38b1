#include "runtime/threads/thread.h"

#include <limits>

#include "runtime/threads/safepoint.h"
#include "runtime/threads/solitude.h"
#include "runtime/threads/stack_room.h"

namespace kiln {

Result<void> Thread::check_stack() { return check_stack_room(*this, address_of(__builtin_frame_address(0))); }

void Thread::reset_poll_limit() {
  // A safepoint that begins meanwhile is either seen by the test, or raises the limit after the first store.
  poll_limit = stack_limit;
  if (is_safepoint_wanted() || asynchronous_exception != nullptr) poll_limit = std::numeric_limits<uintptr_t>::max();
}

namespace {

// Not inlined, so that its frame lies below all of its caller's.
[[gnu::noinline]] void wait_as_safe_thread(Thread& thread, FunctionRef<void()> wait) {
  thread.scanned_from = address_of(__builtin_frame_address(0));
  thread.state.store(Thread::State::Safe, std::memory_order_release);
  wait();
  if (thread.state.load(std::memory_order_relaxed) == Thread::State::Safe) thread.leave_native();
}

}  // namespace

[[gnu::noinline]] void Thread::block(FunctionRef<void()> wait) {
  if (state.load(std::memory_order_relaxed) == State::Safe) return wait();
  __builtin_unwind_init();  // saves the callers' registers in this frame, where the collector will look
  wait_as_safe_thread(*this, wait);
  asm volatile("");  // no tail call: the frame must outlast the wait
}

void Thread::await_world() {
  do {
    state.store(State::Safe);
    await_end_of_safepoint();
    if (is_another_alone()) end_solitude();
    state.store(State::Running);
  } while (is_safepoint_wanted() || is_another_alone());
}

}  // namespace kiln
