#include "runtime/threads/solitude.h"

#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

namespace kiln {

namespace {

Thread* sole_busy_thread() {
  Thread* found = nullptr;
  int count = 0;
  ThreadList::for_each([&](Thread& thread) {
    if (thread.state == Thread::State::Safe && thread.scanned_from == 0) return;
    found = &thread;
    ++count;
  });
  return count == 1 ? found : nullptr;
}

}  // namespace

void set_lone_thread(Thread* thread) {
  if (Thread* former = lone_thread.exchange(thread)) former->is_alone = false;
  if (thread != nullptr) thread->is_alone = true;
}

void end_solitude() {
  static constinit std::mutex wakers;  // of many that wake at once, only the first stops the world
  const std::lock_guard guard(wakers);
  if (lone_thread != nullptr) with_world_stopped([] { set_lone_thread(nullptr); });
}

void choose_lone_thread() { set_lone_thread(sole_busy_thread()); }

void offer_solitude() {
  if (lone_thread == nullptr && sole_busy_thread() != nullptr) with_world_stopped([] { choose_lone_thread(); });
}

}  // namespace kiln
