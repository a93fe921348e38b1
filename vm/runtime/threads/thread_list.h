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

  // The same, but the OS thread is made only by start_deferred(). Until then the Thread is safe and has no frame. This
  // is for the library's daemons, which have nothing to do in most short runs.
  static Thread& defer(std::function<void(Thread&)> body);
  static void start_deferred();
  // For whoever looks at other threads: starts the deferred ones, and lets them get as far as waiting for work.
  static void settle_deferred();

  // Runs `body`, which never returns, on the calling OS thread. That gets a new stack, since -Xss cannot size its own.
  [[noreturn]] static void run_as_first_thread(std::function<void(Thread&)> body);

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

 private:
  static void run(Thread& thread, const std::function<void(Thread&)>& body);
  static bool spawn(Thread& thread, size_t stack_size, FunctionRef<void(Thread&)> prepare,
                    std::function<void(Thread&)> body);
};

}  // namespace kiln
