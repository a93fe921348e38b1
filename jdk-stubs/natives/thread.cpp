// The natives of java.lang.Thread, and parking.
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "jdk-stubs/support/backtrace.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/threads.h"
#include "jdk-stubs/support/time.h"
#include "jdk-stubs/support/values.h"
#include "runtime/loading/class_loading.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kElementArray("[Ljava/lang/StackTraceElement;");

void if_alive(Object& java_thread, const auto& action) {
  ThreadList::locked([&] {
    if (Thread* target = thread_of(java_thread)) action(*target);
  });
}

Object* current_thread(Thread& thread) { return thread.java_thread; }
bool owns_lock(Thread& thread, Object& object) { return holds_lock(thread, object); }
void interrupt(Object& java_thread) { if_alive(java_thread, wake_for_interrupt); }

Result<void> sleep_millis(Thread& thread, int64_t millis) {
  if (millis < 0) return raise(thread, Error::IllegalArgumentException, "timeout value is negative");
  return sleep(thread, deadline_in_millis(millis));
}

Result<void> stop(Thread& thread, Object& java_thread, Object& throwable) {
  if (&java_thread == thread.java_thread) return raise_object(thread, &throwable);
  if (thread_of(java_thread) == nullptr) kStillborn.set(java_thread, true);
  if_alive(java_thread, [&](Thread& target) { throw_asynchronously(target, throwable); });
  return {};
}

Thrown suspend(Thread& thread) {
  return raise(thread, Error::UnsupportedOperationException, "Kiln does not support Thread.suspend()");
}

void set_native_name(Thread& thread, Object& java_thread, Object& name) {
  constexpr size_t kLongestName = 15;
  // The name of the first thread is that of the process.
  if (&java_thread == thread.java_thread && gettid() != getpid())
    pthread_setname_np(pthread_self(), to_utf8(name).substr(0, kLongestName).c_str());
}

Result<Array*> all_threads(Thread& thread) {
  std::vector<Object*> found;
  ThreadList::for_each([&](Thread& other) {
    if (other.java_thread == nullptr) return;
    found.push_back(other.java_thread);
    new_local(thread, other.java_thread);
  });
  return new_object_array(thread, kThreadClass.loaded(), found);
}

// A thread that is not alive gets null.
Result<Array*> stack_traces(Thread& thread, Array& threads) {
  std::vector<std::optional<std::vector<TracedFrame>>> traces(threads.length);
  ThreadList::settle_deferred();
  with_world_stopped([&] {
    for (size_t index = 0; index < traces.size(); ++index) {
      Thread* target = thread_of(*threads.reference_at(index));
      if (target == nullptr) continue;
      traces[index] = all_frames(*target);
      for (const TracedFrame& frame : *traces[index]) new_local(thread, frame.method->holder->mirror);
    }
  });
  Array* result = KILN_TRY(kElementArray.new_array(thread, traces.size()));
  for (size_t index = 0; index < traces.size(); ++index) {
    if (traces[index]) gc::store_element(*result, index, KILN_TRY(new_stack_trace(thread, *traces[index])));
  }
  return result;
}

// `time` is milliseconds since the epoch, or a delay in nanoseconds where 0 means for ever.
void park_for(Thread& thread, Object* /*unsafe*/, bool is_absolute, int64_t time) {
  if (time < 0 || (is_absolute && time <= current_time_millis())) {
    thread.permit.try_take();
  } else if (is_absolute) {
    park(thread, deadline_in_millis(time - current_time_millis()));
  } else {
    park(thread, time == 0 ? Deadline() : deadline_after(Duration(time)));
  }
}

void unpark(Object* /*unsafe*/, Object* java_thread) {
  Parker::Wakeup wakeup;
  if (java_thread != nullptr) if_alive(*java_thread, [&](Thread& target) { wakeup = target.permit.unpark(); });
}

constexpr Builtin kThreadBuiltins[] = {builtin<current_thread>("currentThread"), builtin<owns_lock>("holdsLock")};
constexpr Builtin kUnsafeBuiltins[] = {builtin<park_for>("park"), builtin<unpark>("unpark")};

const BuiltinTable kThreadTable("java/lang/Thread", kThreadBuiltins);
const BuiltinTable kUnsafeTable("jdk/internal/misc/Unsafe", kUnsafeBuiltins);

}  // namespace

KILN_STATIC_ENTRY(JVM_CurrentThread, current_thread)
KILN_STATIC_ENTRY(JVM_HoldsLock, owns_lock)
KILN_STATIC_ENTRY(JVM_Sleep, sleep_millis)
KILN_STATIC_ENTRY(JVM_GetAllThreads, all_threads)
KILN_STATIC_ENTRY(JVM_DumpThreads, stack_traces)
KILN_ENTRY(JVM_StartThread, start_java_thread)
KILN_ENTRY(JVM_Interrupt, interrupt)
KILN_ENTRY(JVM_StopThread, stop)
KILN_ENTRY(JVM_SuspendThread, suspend)
KILN_ENTRY(JVM_ResumeThread, do_nothing)       // no thread is ever suspended
KILN_ENTRY(JVM_SetThreadPriority, do_nothing)  // Linux lets only root raise a priority, so `java` ignores them too
KILN_ENTRY(JVM_SetNativeThreadName, set_native_name)

extern "C" JNIEXPORT void JVM_Yield() { sched_yield(); }

}  // namespace kiln::jdk
