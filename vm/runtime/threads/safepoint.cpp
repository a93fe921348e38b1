#include "runtime/threads/safepoint.h"

#include <sched.h>

#include <atomic>
#include <limits>

#include "runtime/threads/thread_list.h"

namespace kiln {

namespace {

std::mutex world_mutex;  // held by the thread that stops the world; only safe threads wait for it
std::atomic<int> wanted = 0;
constinit thread_local bool has_stopped_the_world = false;

void run_safely(FunctionRef<void()> action) {
  Thread* thread = Thread::current();
  thread == nullptr ? action() : thread->block(action);
}

// Raises the poll limit of each thread that still runs; tells whether there was none.
bool all_are_safe() {
  bool all_safe = true;
  ThreadList::for_each([&](Thread& thread) {
    if (thread.state == Thread::State::Safe) return;
    thread.poll_limit = std::numeric_limits<uintptr_t>::max();
    all_safe = false;
  });
  return all_safe;
}

}  // namespace

void with_world_stopped(FunctionRef<void()> operation) {
  if (has_stopped_the_world) return operation();
  Thread* self = Thread::current();
  const bool was_running = self != nullptr && self->state == Thread::State::Running;
  run_safely([&] {
    const std::lock_guard guard(world_mutex);
    wanted = 1;
    while (!all_are_safe()) sched_yield();
    has_stopped_the_world = true;
    operation();
    has_stopped_the_world = false;
    // The caller runs again first, so no other safepoint comes between the operation and its next step.
    if (was_running) self->state = Thread::State::Running;
    wanted = 0;
    wanted.notify_all();
  });
}

void between_safepoints(FunctionRef<void()> action) {
  const std::lock_guard guard(world_mutex);
  action();
}

bool is_safepoint_wanted() { return wanted != 0; }

void await_end_of_safepoint() { wanted.wait(1); }

void poll_safepoint(Thread& thread) {
  if (is_safepoint_wanted()) thread.block([] {});
}

void BlockingMutex::lock() {
  if (!mutex_.try_lock()) run_safely([&] { mutex_.lock(); });
}

}  // namespace kiln
