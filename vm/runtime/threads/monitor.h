// Java's monitors (JLS 17.1, 17.2), as thin locks that inflate.
//
// An object's 16-bit lock word holds its owner's thread id, or 0, and the byte beside it counts the owner's further
// entries. Uncontended locking is one compare-and-swap on that word. The top bit says that the lock is inflated: a
// Monitor in a side table holds the threads that wait for it. The bit makes the owner's quick release fail, so that it
// wakes one of them; it is clear again while that one is on its way. The Monitor goes away with its last waiter.
#pragma once

#include "base/result.h"
#include "runtime/threads/thread.h"

namespace kiln {

inline constexpr uint16_t kLockInflated = 0x8000;
inline constexpr uint16_t kLockOwnerMask = 0x7fff;
inline constexpr uint8_t kMostThinRecursions = 0xff;  // at this value, the Monitor counts the rest

inline uint16_t lock_owner(const Object& object) { return object.lock & kLockOwnerMask; }
inline bool holds_lock(const Thread& thread, const Object& object) { return lock_owner(object) == thread.id; }

void monitor_enter(Thread& thread, Object& object);
// These raise IllegalMonitorStateException unless the thread owns the lock.
Result<void> monitor_exit(Thread& thread, Object& object);
// It waits as native code does: the callers' C++ frames keep no other object alive. So do sleep() and park().
Result<void> monitor_wait(Thread& thread, Object& object, Deadline deadline);
Result<void> monitor_notify(Thread& thread, Object& object, bool all);

// Holds a Java lock for a C++ scope.
class Synchronized {
 public:
  Synchronized(Thread& thread, Object& object) : thread_(thread), object_(object) { monitor_enter(thread, object); }
  Synchronized(const Synchronized&) = delete;
  Synchronized& operator=(const Synchronized&) = delete;
  ~Synchronized() { static_cast<void>(monitor_exit(thread_, object_)); }

 private:
  Thread& thread_;
  Object& object_;
};

}  // namespace kiln
