// A thread that runs Java code or touches the heap. Each is an OS thread; generated code keeps it in a register.
//
// A thread is either Running or Safe. A running thread may touch objects, and must reach a poll soon. A safe thread
// touches none, so the world can stop without it; it cannot run again until the world does (threads/safepoint.h).
#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <memory>
#include <utility>
#include <vector>

#include "base/asymmetric_fence.h"
#include "base/function_ref.h"
#include "base/result.h"
#include "gc/mutator.h"
#include "model/object.h"
#include "runtime/threads/parker.h"

namespace kiln {

// What Thread.getState() and thread dumps tell.
enum class ThreadActivity : uint8_t { Runnable, Sleeping, Blocked, Waiting, TimedWaiting, Parked, TimedParked, Ended };

// Where generated code goes on after a runtime function that does not return to its caller.
struct Transfer {
  uintptr_t pc = 0;
  Slot* frame_pointer = nullptr;
  Slot* stack_pointer = nullptr;

  // For deoptimisation: words to copy to the new stack pointer, and values for the result and method registers.
  const Slot* image = nullptr;
  size_t image_words = 0;
  Slot result = 0;
  const void* method = nullptr;
};

// 1 while the world stops or stands still. Only safepoint.cpp writes it.
inline constinit std::atomic<int> safepoint_wanted = 0;
inline bool is_safepoint_wanted() { return safepoint_wanted != 0; }

class Thread;
inline constinit std::atomic<Thread*> lone_thread = nullptr;  // see solitude.h

class Thread {
 public:
  enum class State : uint32_t { Running, Safe };

  // What jdk-stubs keeps per thread, such as the JNI environment. Its objects are roots of its own.
  struct Attachment {
    virtual ~Attachment() = default;
  };

  static Thread* current() { return current_; }  // null on a thread that is not attached

  Object* take_exception() { return std::exchange(pending_exception, nullptr); }

  // Ends a request to poll, unless another is outstanding.
  void reset_poll_limit();

  // For C++ that recurses as deeply as its input: raises StackOverflowError when the stack is nearly used up.
  Result<void> check_stack();

  // Runs `wait` as a safe thread. Objects that the callers' C++ frames point at stay alive meanwhile.
  void block(FunctionRef<void()> wait);

  // Between these two the thread is safe, and the C++ frames since it last left Java code are not scanned: for
  // native code and long waits, where a stale word on the stack must not keep garbage alive.
  void enter_native() {
    scanned_from = 0;
    state.store(State::Safe, std::memory_order_release);
  }
  void leave_native() {
    // Both this thread and one that stops the world write their own flag before they read the other's.
    state.store(State::Running, std::memory_order_relaxed);
    light_fence();
    if (is_safepoint_wanted() || is_another_alone()) [[unlikely]]
      await_world();
  }

  // Read and written by generated code.
  std::atomic<uintptr_t> poll_limit = 0;  // stack_limit, or the highest address while a safepoint is wanted
  Object* pending_exception = nullptr;
  Slot* exit_frame = nullptr;  // the frame through which Java code last called C++; null if there is no Java frame
  uintptr_t unwiped_from = UINTPTR_MAX;  // the lowest word that a collection has scanned and no stub has wiped
  std::array<Slot, 6> runtime_arguments{};
  Object* java_thread = nullptr;
  uint16_t id = 0;        // what a lock word holds while this thread owns the lock
  bool is_alone = false;  // it is the lone_thread
  gc::Mutator mutator;
  Transfer transfer;

  std::atomic<State> state = State::Safe;
  AddressRange stack;
  uintptr_t stack_limit = 0;   // Java frames stay above; the rest is for C++ and native code
  uintptr_t scanned_from = 0;  // while safe: the lowest C++ word that may hold an object; 0 in native code
  pthread_t os_thread{};
  bool is_daemon = true;

  std::vector<Object*> interpreter_locks;  // held by interpreted frames, the oldest first
  std::vector<Slot> transfer_buffer;       // frames on their way between the tiers
  std::vector<Object*> rebuilt_objects;    // that deoptimisation has allocated, until their frames exist
  Object* asynchronous_exception = nullptr;

  ThreadActivity activity = ThreadActivity::Runnable;
  Object* awaited_lock = nullptr;  // while Blocked, Waiting or TimedWaiting
  uint64_t times_blocked = 0;
  uint64_t times_waited = 0;
  Parker wakeup;  // for monitors and sleep
  Parker permit;  // for LockSupport

  std::unique_ptr<Attachment> attachment;

 private:
  friend class ThreadList;
  bool is_another_alone() const {
    const Thread* lone = lone_thread;
    return lone != nullptr && lone != this;
  }
  [[gnu::cold]] void await_world();

  static inline constinit thread_local Thread* current_ = nullptr;
};

}  // namespace kiln
