#include "runtime/threads/thread_list.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/check.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/solitude.h"
#include "runtime/threads/thread_stack.h"

namespace kiln {

namespace {

constexpr std::chrono::seconds kLongestSettling(1);

// A thread's id is its index here. Id 0 means that a lock has no owner.
struct Registry {
  size_t live() const { return by_id.size() - 1 - free_ids.size(); }

  ThreadList::Counts counts;
  std::recursive_mutex mutex;
  std::condition_variable_any thread_ended;
  std::vector<Thread*> by_id{nullptr};
  std::vector<uint16_t> free_ids;
  std::vector<std::pair<Thread*, std::function<void(Thread&)>>> deferred;
};
Registry& registry = *new Registry;

// The caller keeps safepoints away. Null if there are too many threads.
Thread* add_thread(bool is_daemon) {
  const std::lock_guard guard(registry.mutex);
  if (registry.free_ids.empty()) {
    if (registry.by_id.size() > kLockOwnerMask) return nullptr;
    registry.free_ids.push_back(registry.by_id.size());
    registry.by_id.push_back(nullptr);
  }
  auto* thread = new Thread;
  thread->id = registry.free_ids.back();
  thread->is_daemon = is_daemon;
  registry.free_ids.pop_back();
  registry.by_id[thread->id] = thread;
  registry.counts = {registry.counts.started + 1, std::max(registry.counts.peak, registry.live())};
  join_heap(*thread);
  return thread;
}

// The caller is running, so no safepoint is under way.
void remove_thread(Thread* thread) {
  if (thread->is_alone) set_lone_thread(nullptr);
  thread->attachment.reset();
  leave_heap(*thread);
  const std::lock_guard guard(registry.mutex);
  registry.by_id[thread->id] = nullptr;
  registry.free_ids.push_back(thread->id);
  if (!thread->is_daemon) registry.thread_ended.notify_all();
  delete thread;
}

// It has called Java code, and that now waits.
bool awaits_work(const Thread& thread) {
  return thread.state == Thread::State::Safe && thread.exit_frame != nullptr && thread.scanned_from == 0 &&
         thread.activity != ThreadActivity::Blocked;
}

}  // namespace

void ThreadList::run(Thread& thread, const std::function<void(Thread&)>& body) {
  Thread::current_ = &thread;
  use_reserve(thread);
  thread.leave_native();
  thread.reset_poll_limit();
  body(thread);
  detach(thread);
}

bool ThreadList::spawn(Thread& thread, size_t stack_size, FunctionRef<void(Thread&)> prepare,
                       std::function<void(Thread&)> body) {
  struct Launch {
    Thread& thread;
    std::function<void(Thread&)> body;
    std::mutex until_prepared{};
  };
  const auto begin = [](void* argument) -> void* {
    const std::unique_ptr<Launch> launch(static_cast<Launch*>(argument));
    static_cast<void>(std::lock_guard(launch->until_prepared));
    adopt_current_stack(launch->thread);
    run(launch->thread, launch->body);
    return nullptr;
  };

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setstacksize(&attributes, whole_stack_for(stack_size));
  auto* launch = new Launch{thread, std::move(body)};
  // The new thread waits here, so that `prepare` runs only for threads that exist, and before they do anything.
  launch->until_prepared.lock();
  const bool started = pthread_create(&thread.os_thread, &attributes, begin, launch) == 0;
  pthread_attr_destroy(&attributes);
  if (started) prepare(thread);
  launch->until_prepared.unlock();
  if (!started) delete launch;
  return started;
}

bool ThreadList::start(size_t stack_size, bool is_daemon, FunctionRef<void(Thread&)> prepare,
                       std::function<void(Thread&)> body) {
  Thread* thread = add_thread(is_daemon);
  if (thread == nullptr) return false;
  if (spawn(*thread, stack_size, prepare, std::move(body))) return true;
  remove_thread(thread);
  return false;
}

Thread& ThreadList::defer(std::function<void(Thread&)> body) {
  const std::lock_guard guard(registry.mutex);
  Thread* thread = add_thread(true);
  KILN_CHECK(thread != nullptr);
  thread->os_thread = pthread_self();  // for those who ask its clock, should the system refuse it one of its own
  registry.deferred.emplace_back(thread, std::move(body));
  return *thread;
}

// If the system refuses a thread, the next call tries again.
void ThreadList::start_deferred() {
  const std::lock_guard guard(registry.mutex);
  std::erase_if(registry.deferred, [](const auto& waiting) {
    return spawn(
        *waiting.first, 0, [](Thread& /*started*/) {}, waiting.second);
  });
}

void ThreadList::settle_deferred() {
  std::vector<uint16_t> ids;
  locked([&] {
    for (const auto& [thread, body] : registry.deferred) ids.push_back(thread->id);
    start_deferred();
  });
  const auto is_settled = [](uint16_t id) {
    const std::lock_guard guard(registry.mutex);
    return registry.by_id[id] == nullptr || awaits_work(*registry.by_id[id]);
  };
  const Clock::time_point deadline = Clock::now() + kLongestSettling;
  while (!std::ranges::all_of(ids, is_settled) && Clock::now() < deadline)
    Thread::current()->block([] { std::this_thread::yield(); });
}

void ThreadList::run_as_first_thread(std::function<void(Thread&)> body) {
  static std::function<void(Thread&)> first_body;
  first_body = std::move(body);
  run_on_new_stack(*(Thread::current_ = add_thread(false)), [] { run(*Thread::current(), first_body); });
}

Thread& ThreadList::attach(bool is_daemon) {
  between_safepoints([&] { Thread::current_ = add_thread(is_daemon); });
  KILN_CHECK(Thread::current() != nullptr);
  Thread& thread = *Thread::current();
  adopt_current_stack(thread);
  thread.leave_native();
  thread.reset_poll_limit();
  return thread;
}

void ThreadList::detach(Thread& thread) {
  remove_thread(&thread);
  Thread::current_ = nullptr;
}

void ThreadList::locked(FunctionRef<void()> action) {
  const std::lock_guard guard(registry.mutex);
  action();
}

void ThreadList::for_each(FunctionRef<void(Thread&)> visit) {
  const std::lock_guard guard(registry.mutex);
  for (Thread* thread : registry.by_id) {
    if (thread != nullptr) visit(*thread);
  }
}

ThreadList::Counts ThreadList::counts() { return registry.counts; }

void ThreadList::reset_peak() {
  locked([] { registry.counts.peak = registry.live(); });
}

void ThreadList::await_non_daemons(Thread& thread) {
  const auto keeps_vm_alive = [&](const Thread* other) {
    return other != nullptr && other != &thread && !other->is_daemon;
  };
  thread.enter_native();
  {
    std::unique_lock guard(registry.mutex);
    registry.thread_ended.wait(guard, [&] { return std::ranges::none_of(registry.by_id, keeps_vm_alive); });
  }
  thread.leave_native();
}

}  // namespace kiln
