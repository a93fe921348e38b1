#include "jdk-stubs/management/deadlocks.h"

#include <algorithm>
#include <unordered_set>

#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kSynchronizer("java/util/concurrent/locks/AbstractOwnableSynchronizer");
constinit KnownField<Object*> kExclusiveOwner(kSynchronizer, "exclusiveOwnerThread");

bool is_parked(const Thread& thread) {
  return thread.activity == ThreadActivity::Parked || thread.activity == ThreadActivity::TimedParked;
}

Object* monitor_owner(const Object& lock) {
  Object* owner = nullptr;
  ThreadList::for_each([&](Thread& thread) {
    if (holds_lock(thread, lock)) owner = thread.java_thread;
  });
  return owner;
}

// The thread that must go on before this one can.
Thread* obstacle_of(Thread& thread, bool with_ownable_synchronizers) {
  if (thread.activity != ThreadActivity::Blocked && !(with_ownable_synchronizers && is_parked(thread))) return nullptr;
  Object* owner = awaited_by(thread).owner;
  // A blocked thread owns the monitor for a moment before it counts as runnable.
  if (owner == nullptr || (owner == thread.java_thread && !is_parked(thread))) return nullptr;
  return thread_of(*owner);
}

}  // namespace

Object* synchronizer_owner(const Object* object) {
  return kSynchronizer.is_instance(object) ? kExclusiveOwner.get(*object) : nullptr;
}

Awaited awaited_by(Thread& thread) {
  if (thread.awaited_lock != nullptr) return {thread.awaited_lock, monitor_owner(*thread.awaited_lock)};
  if (!is_parked(thread)) return {};
  Object* blocker = describe_thread(*thread.java_thread).park_blocker;
  return {blocker, synchronizer_owner(blocker)};
}

// A thread waits for at most one other, so it is enough to follow each chain until it reaches a thread seen before.
std::vector<std::vector<Thread*>> find_deadlocks(bool with_ownable_synchronizers) {
  std::vector<std::vector<Thread*>> cycles;
  std::unordered_set<Thread*> seen;
  ThreadList::for_each([&](Thread& start) {
    std::vector<Thread*> chain;
    Thread* thread = &start;
    for (; thread != nullptr && seen.insert(thread).second; thread = obstacle_of(*thread, with_ownable_synchronizers)) {
      chain.push_back(thread);
    }
    const auto first = std::ranges::find(chain, thread);
    if (first != chain.end()) cycles.emplace_back(first, chain.end());
  });
  return cycles;
}

}  // namespace kiln::jdk
