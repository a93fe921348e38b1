#include "runtime/threads/monitor.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <list>
#include <mutex>
#include <unordered_map>

#include "base/spin_lock.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/threads/waiting.h"

namespace kiln {

namespace {

struct Monitor {
  std::list<Thread*> entering;  // each stays here until it has the lock; a release wakes the first
  std::list<Thread*> waiting;   // for a notification, which moves them to `entering`
  uint64_t more_recursions = 0;
};

std::atomic_ref<uint16_t> lock_word(Object& object) { return std::atomic_ref(object.lock); }

// Gives one thread at a time the Monitor of an object. The lock is inflated for that time, and stays so if the Monitor
// is left with something to remember. Holders never reach a safepoint.
class Inflated {
 public:
  explicit Inflated(Object& object)
      : object_(object),
        shard_(shards()[object.identity_hash() % kShards]),
        guard_(shard_.mutex),
        monitor_(shard_.monitors[&object]) {
    lock_word(object).fetch_or(kLockInflated);
  }
  Inflated(const Inflated&) = delete;
  Inflated& operator=(const Inflated&) = delete;

  ~Inflated() {
    if (!monitor_.entering.empty() || !monitor_.waiting.empty() || monitor_.more_recursions != 0) return;
    shard_.monitors.erase(&object_);
    lock_word(object_).fetch_and(kLockOwnerMask);
  }

  Monitor* operator->() { return &monitor_; }

  // The thread that is woken inflates the lock again, whether it gets it or not. Till then, owners need wake no other.
  void release() {
    lock_word(object_).store(monitor_.waiting.empty() ? 0 : kLockInflated);
    if (!monitor_.entering.empty()) wakeup_ = monitor_.entering.front()->wakeup.unpark();
  }

 private:
  static constexpr size_t kShards = 64;
  struct Shard {
    std::mutex mutex;
    std::unordered_map<Object*, Monitor> monitors;
  };
  static std::array<Shard, kShards>& shards() {
    static auto& all = *new std::array<Shard, kShards>;
    return all;
  }

  Object& object_;
  Shard& shard_;
  Parker::Wakeup wakeup_;  // outlasts the guard
  std::lock_guard<std::mutex> guard_;
  Monitor& monitor_;
};

bool try_acquire(const Thread& thread, Object& object) {
  uint16_t word = lock_word(object).load();
  while ((word & kLockOwnerMask) == 0) {
    if (lock_word(object).compare_exchange_weak(word, word | thread.id)) return true;
  }
  return false;
}

// Most locks are held for less time than it takes to sleep and wake. Each look takes the lock's cache line from its
// owner, so the pauses grow.
bool spin_to_acquire(const Thread& thread, Object& object) {
  constexpr int kLongestPause = 64;
  for (int pause = 2; pause <= kLongestPause; pause *= 2) {
    if (try_acquire(thread, object)) return true;
    pause_cpu(pause);
  }
  return false;
}

// The thread is among those that are entering. It sleeps only once it has seen the lock both inflated and owned.
void acquire_from_queue(Thread& thread, Object& object) {
  for (;; thread.block([&] { thread.wakeup.park(std::nullopt); })) {
    const bool has_lock = spin_to_acquire(thread, object);
    Inflated monitor(object);
    if (!has_lock && !try_acquire(thread, object)) continue;
    monitor->entering.erase(std::ranges::find(monitor->entering, &thread));
    return;
  }
}

Result<void> check_owner(Thread& thread, const Object& object) {
  if (holds_lock(thread, object)) return {};
  return raise(thread, Error::IllegalMonitorStateException, "current thread is not owner");
}

}  // namespace

void monitor_enter(Thread& thread, Object& object) {
  if (holds_lock(thread, object)) {
    if (object.recursions < kMostThinRecursions) {
      ++object.recursions;
    } else {
      ++Inflated(object)->more_recursions;
    }
  } else if (!spin_to_acquire(thread, object)) {
    const ScopedActivity activity(thread, ThreadActivity::Blocked, &object);
    Inflated(object)->entering.push_back(&thread);
    acquire_from_queue(thread, object);
  }
}

Result<void> monitor_exit(Thread& thread, Object& object) {
  KILN_TRY(check_owner(thread, object));
  if (object.recursions == 0) {
    uint16_t thin = thread.id;
    if (!lock_word(object).compare_exchange_strong(thin, 0)) Inflated(object).release();
  } else if (object.recursions < kMostThinRecursions) {
    --object.recursions;
  } else if (Inflated monitor(object); monitor->more_recursions != 0) {
    --monitor->more_recursions;
  } else {
    --object.recursions;
  }
  return {};
}

Result<void> monitor_wait(Thread& thread, Object& object, Deadline deadline) {
  KILN_TRY(check_owner(thread, object));
  if (library->is_interrupted(thread, true)) return raise(thread, Error::InterruptedException);

  bool notified = false;
  {
    const ScopedActivity activity(thread, deadline ? ThreadActivity::TimedWaiting : ThreadActivity::Waiting, &object);
    const uint8_t recursions = std::exchange(object.recursions, 0);
    uint64_t more_recursions = 0;
    std::list<Thread*>::iterator place;
    {
      Inflated monitor(object);
      more_recursions = std::exchange(monitor->more_recursions, 0);
      place = monitor->waiting.insert(monitor->waiting.end(), &thread);
      monitor.release();
    }
    for (bool waiting = true; waiting;) {
      if (!must_stop_waiting(thread, deadline)) park_in_native(thread, thread.wakeup, deadline);
      Inflated monitor(object);
      notified = thread.activity == ThreadActivity::Blocked;
      waiting = !notified && !must_stop_waiting(thread, deadline);
      if (!waiting && !notified) {
        monitor->entering.splice(monitor->entering.end(), monitor->waiting, place);
        set_activity(thread, ThreadActivity::Blocked);
      }
    }
    acquire_from_queue(thread, object);
    object.recursions = recursions;
    if (more_recursions != 0) Inflated(object)->more_recursions = more_recursions;
  }
  KILN_TRY(raise_asynchronous_exception(thread));
  // A thread that was both notified and interrupted returns normally, so that the notification is not lost.
  if (!notified && library->is_interrupted(thread, true)) return raise(thread, Error::InterruptedException);
  return {};
}

Result<void> monitor_notify(Thread& thread, Object& object, bool all) {
  KILN_TRY(check_owner(thread, object));
  if ((object.lock & kLockInflated) == 0) return {};
  Inflated monitor(object);
  for (bool more = true; more && !monitor->waiting.empty(); more = all) {
    set_activity(*monitor->waiting.front(), ThreadActivity::Blocked);
    monitor->entering.splice(monitor->entering.end(), monitor->waiting, monitor->waiting.begin());
  }
  return {};
}

}  // namespace kiln
