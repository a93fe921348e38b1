// Who waits for whom. All of this is for use with the world stopped.
#pragma once

#include <vector>

#include "runtime/threads/thread.h"

namespace kiln::jdk {

// What a thread is blocked on, waits on or is parked for, and the java.lang.Thread that owns it. Either may be null.
struct Awaited {
  Object* lock = nullptr;
  Object* owner = nullptr;
};

Awaited awaited_by(Thread& thread);

// The java.lang.Thread that owns `object`, if that is the synchronizer of a ReentrantLock or the like; otherwise null.
Object* synchronizer_owner(const Object* object);

// In each cycle a thread waits for the next, and the last for the first.
std::vector<std::vector<Thread*>> find_deadlocks(bool with_ownable_synchronizers);

}  // namespace kiln::jdk
