// The life of threads: starting, attaching, ending, and the list of those that exist.
#pragma once

#include <functional>

#include "runtime/threads/thread.h"

namespace kiln {

class ThreadList {
 public:
  // Starts an OS thread that runs `body` as a running thread and then ends. `prepare` sees the new Thread first, on
  // the calling thread. A stack size of 0 means -Xss. False if the system refuses.
  static bool start(size_t stack_size, bool is_daemon, FunctionRef<void(Thread&)> prepare,
                    std::function<void(Thread&)> body);

  // Makes the calling OS thread a running Thread, and undoes that.
  static Thread& attach(bool is_daemon);
  static void detach(Thread& thread);

  // No thread is freed while `action` runs. It must not block or allocate objects. Also allowed with the world stopped.
  static void locked(FunctionRef<void()> action);
  static void for_each(FunctionRef<void(Thread&)> visit);  // takes the same lock, which is recursive

  struct Counts {
    uint64_t started = 0;
    uint64_t peak = 0;
  };
  static Counts counts();
  static void reset_peak();

  // Waits until no thread but the caller keeps the VM alive.
  static void await_non_daemons(Thread& thread);
};

}  // namespace kiln
