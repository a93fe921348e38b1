#include "jdk-stubs/support/threads.h"

#include <cstdio>
#include <latch>

#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/strings.h"
#include "runtime/errors.h"
#include "runtime/execution/java_call.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/turns.h"

namespace kiln::jdk {
namespace {

constinit KnownField<Object*> kName(kThreadClass, "name");
constinit KnownField<int64_t> kId(kThreadClass, "tid");
constinit KnownField<int32_t> kPriority(kThreadClass, "priority");
constinit KnownField<int32_t> kStatus(kThreadClass, "threadStatus");
constinit KnownField<bool> kDaemon(kThreadClass, "daemon");
constinit KnownField<bool> kInterrupted(kThreadClass, "interrupted");
constinit KnownField<int64_t> kStackSize(kThreadClass, "stackSize");
constinit KnownField<Object*> kParkBlocker(kThreadClass, "parkBlocker");
constinit KnownConstructor kNewThread(kThreadClass, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
constinit KnownMethod<void> kRun(kThreadClass, "run", "()V");
constinit KnownMethod<void> kExit(kThreadClass, "exit", "()V");
constinit KnownMethod<void> kDispatchUncaught(kThreadClass, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V");

constinit KnownConstructor kNewSystemGroup(kGroupClass, "()V");
constinit KnownConstructor kNewGroup(kGroupClass, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
constinit KnownMethod<void> kAddToGroup(kGroupClass, "add", "(Ljava/lang/Thread;)V");

constexpr int32_t kNormalPriority = 5;

KILN_SAVED Object* system_group = nullptr;
KILN_SAVED Object* main_group = nullptr;

// The bits of a thread's state, as the JVMTI specification numbers them.
int32_t status_for(ThreadActivity activity) {
  constexpr int32_t kAlive = 0x1, kTerminated = 0x2, kRunnable = 0x4, kForEver = 0x10, kWithTimeout = 0x20;
  constexpr int32_t kSleeping = 0x40, kWaiting = 0x80, kInObjectWait = 0x100, kParked = 0x200, kBlocked = 0x400;
  switch (activity) {
    case ThreadActivity::Runnable:
      return kAlive | kRunnable;
    case ThreadActivity::Sleeping:
      return kAlive | kWaiting | kWithTimeout | kSleeping;
    case ThreadActivity::Blocked:
      return kAlive | kBlocked;
    case ThreadActivity::Waiting:
      return kAlive | kWaiting | kForEver | kInObjectWait;
    case ThreadActivity::TimedWaiting:
      return kAlive | kWaiting | kWithTimeout | kInObjectWait;
    case ThreadActivity::Parked:
      return kAlive | kWaiting | kForEver | kParked;
    case ThreadActivity::TimedParked:
      return kAlive | kWaiting | kWithTimeout | kParked;
    case ThreadActivity::Ended:
      break;
  }
  return kTerminated;
}

void tie(Thread& thread, Object& java_thread) {
  thread.java_thread = &java_thread;
  kVmThread.set(java_thread, &thread);
  publish_thread_status(thread, ThreadActivity::Runnable);
}

// Thread's constructor copies from the current thread, so the two are tied before it runs.
Result<void> construct_own_thread(Thread& thread, std::string_view name, Object& group) {
  Object* java_thread = KILN_TRY(kThreadClass.allocate(thread));
  kPriority.set(*java_thread, kNormalPriority);
  kDaemon.set(*java_thread, thread.is_daemon);
  tie(thread, *java_thread);
  Method* constructor = KILN_TRY(kNewThread.method(thread));
  return call(thread, *constructor, java_thread, &group, KILN_TRY(new_string(thread, name)));
}

Thrown raise_no_thread(Thread& thread) {
  return raise(thread, Error::OutOfMemoryError,
               "unable to create native thread: possibly out of memory or process/resource limits reached");
}

void run_java_thread(Thread& thread) {
  if (!kStillborn.get(*thread.java_thread)) static_cast<void>(kRun(thread, thread.java_thread));
  end_java_thread(thread);
}

Result<void> start(Thread& thread, Object& java_thread, std::function<void(Thread&)> body) {
  const size_t stack_size = std::max<int64_t>(kStackSize.get(java_thread), 0);
  const auto prepare = [&](Thread& started) { tie(started, java_thread); };
  if (!ThreadList::start(stack_size, kDaemon.get(java_thread), prepare, std::move(body)))
    return raise_no_thread(thread);
  let_others_finish();
  return {};
}

void report_uncaught(Thread& thread, Object& exception) {
  if (kDispatchUncaught(thread, thread.java_thread, &exception).ok()) return;
  std::fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
               thread.take_exception()->klass().java_name().c_str(), describe_thread(*thread.java_thread).name.c_str());
}

}  // namespace

ThreadFacts describe_thread(Object& java_thread) {
  Object* name = kName.get(java_thread);
  return {.name = name == nullptr ? "" : to_utf8(*name),
          .id = kId.get(java_thread),
          .priority = kPriority.get(java_thread),
          .status = kStatus.get(java_thread),
          .is_daemon = kDaemon.get(java_thread),
          .park_blocker = kParkBlocker.get(java_thread)};
}

Thread* thread_of(Object& java_thread) { return kVmThread.get(java_thread); }

Result<void> create_main_thread(Thread& thread) {
  system_group = KILN_TRY(kNewSystemGroup(thread));
  main_group = KILN_TRY(kNewGroup(thread, system_group, KILN_TRY(new_string(thread, "main"))));
  KILN_TRY(keep_alive(thread, kGroupClass.loaded(), main_group));  // and through it, its parent
  thread.is_daemon = false;
  return construct_own_thread(thread, "main", *main_group);  // the library adds this one to its group itself
}

Result<void> start_java_thread(Thread& thread, Object& java_thread) {
  if (kVmThread.get(java_thread) != nullptr) return raise(thread, Error::IllegalThreadStateException);
  return start(thread, java_thread, run_java_thread);
}

void defer_java_thread(Object& java_thread) {
  Thread& deferred = ThreadList::defer(run_java_thread);
  deferred.java_thread = &java_thread;
  kVmThread.set(java_thread, &deferred);
}

void publish_thread_status(Thread& thread, ThreadActivity activity) {
  if (thread.java_thread != nullptr) kStatus.set(*thread.java_thread, status_for(activity));
}

bool take_interrupt_status(Thread& thread, bool clear) {
  const bool is_interrupted = thread.java_thread != nullptr && kInterrupted.get(*thread.java_thread);
  if (is_interrupted && clear) kInterrupted.set(*thread.java_thread, false);
  return is_interrupted;
}

Result<void> adopt_thread(Thread& thread, std::string_view name, Object* group) {
  if (group == nullptr) group = main_group;
  KILN_TRY(construct_own_thread(thread, name, *group));
  return kAddToGroup(thread, group, thread.java_thread);
}

Result<void> start_service_thread(Thread& thread, std::string_view name, std::function<void(Thread&)> body) {
  Object* java_thread = KILN_TRY(kNewThread(thread, system_group, KILN_TRY(new_string(thread, name))));
  kDaemon.set(*java_thread, true);
  KILN_TRY(kAddToGroup(thread, system_group, java_thread));
  return restart_service_thread(thread, *java_thread, std::move(body));
}

Result<void> restart_service_thread(Thread& thread, Object& java_thread, std::function<void(Thread&)> body) {
  return start(thread, java_thread, [body = std::move(body)](Thread& started) {
    body(started);
    end_java_thread(started);
  });
}

Result<void> initialize_apart(Thread& thread, KnownClass& known) {
  const auto done = std::make_shared<std::latch>(1);
  const auto run = [&known, done](Thread& helper) {
    if (!adopt_thread(helper, "Initializer", system_group).ok() || !known.initialize(helper).ok())
      helper.take_exception();
    end_java_thread(helper);
    done->count_down();
  };
  if (!ThreadList::start(
          0, true, [](Thread& /*helper*/) {}, run))
    return raise_no_thread(thread);
  thread.block([&] { done->wait(); });
  return {};
}

void end_java_thread(Thread& thread) {
  Object* exception = thread.take_exception();
  if (thread.java_thread == nullptr) return;
  Object& java_thread = *thread.java_thread;
  if (exception != nullptr) report_uncaught(thread, *exception);
  if (!kExit(thread, &java_thread).ok()) thread.take_exception();

  const Synchronized lock(thread, java_thread);
  publish_thread_status(thread, ThreadActivity::Ended);
  ThreadList::locked([&] {
    kVmThread.set(java_thread, nullptr);
    thread.java_thread = nullptr;
  });
  static_cast<void>(monitor_notify(thread, java_thread, true));
}

}  // namespace kiln::jdk
