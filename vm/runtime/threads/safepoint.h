// Safepoints: stopping every thread where its frames can be read.
//
// Generated code compares its stack pointer with the thread's poll_limit at each method entry and in each loop. To stop
// the world, a thread raises every limit to the highest address, and waits until all the others are safe.
#pragma once

#include <mutex>

#include "base/function_ref.h"
#include "runtime/threads/thread.h"

namespace kiln {

// Runs `operation` on the calling thread while every other thread is safe. The caller is a running Thread, and its own
// frames can be walked too; or it is not attached at all. Calls may nest.
void with_world_stopped(FunctionRef<void()> operation);

// Runs `action`, on a thread that is safe or not attached, at a moment when the world is not stopped.
void between_safepoints(FunctionRef<void()> action);

void await_end_of_safepoint();

// Lets a safepoint pass, if one is wanted. Long loops in C++ call this.
void poll_safepoint(Thread& thread);

// A mutex that may be held while its owner allocates or runs Java code: a thread waits for it as a safe thread.
// (A plain mutex will do wherever no holder can reach a safepoint.)
class BlockingMutex {
 public:
  void lock();
  void unlock() { mutex_.unlock(); }

 private:
  std::mutex mutex_;
};

}  // namespace kiln
