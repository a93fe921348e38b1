#include "runtime/threads/safepoint.h"

#include <sched.h>

#include <atomic>
#include <limits>
#include <thread>

#include "base/fair_mutex.h"
#include "runtime/threads/solitude.h"
#include "runtime/threads/thread_list.h"

namespace kiln {

namespace {

constexpr std::chrono::microseconds kShortestRun(100);

FairMutex world_mutex;           // held by the thread that stops the world; only safe threads wait for it
std::atomic<int> held_back = 0;  // threads that have met a safepoint and not run since
Clock::time_point last_end;
constinit thread_local bool has_stopped_the_world = false;

void run_safely(FunctionRef<void()> action) {
  Thread* thread = Thread::current();
  thread == nullptr ? action() : thread->block(action);
}

// A thread that stops the world in a loop would be back before the others have woken, and they would starve.
void let_others_resume() {
  if (held_back != 0) std::this_thread::sleep_until(last_end + kShortestRun);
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
    let_others_resume();
    safepoint_wanted = 1;
    heavy_fence();  // pairs with Thread::leave_native()
    while (!all_are_safe()) sched_yield();
    has_stopped_the_world = true;
    operation();
    has_stopped_the_world = false;
    // The caller runs again first, so no other safepoint comes between the operation and its next step.
    if (was_running) {
      self->state = Thread::State::Running;
      choose_lone_thread();
    }
    safepoint_wanted = 0;
    safepoint_wanted.notify_all();
    last_end = Clock::now();
  });
}

void between_safepoints(FunctionRef<void()> action) {
  const std::lock_guard guard(world_mutex);
  action();
}

void await_end_of_safepoint() {
  ++held_back;
  safepoint_wanted.wait(1);
  --held_back;
}

void poll_safepoint(Thread& thread) {
  if (is_safepoint_wanted()) thread.block([] {});
}

void BlockingMutex::lock() {
  if (!mutex_.try_lock()) run_safely([&] { mutex_.lock(); });
}

}  // namespace kiln
