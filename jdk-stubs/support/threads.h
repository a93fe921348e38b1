// java.lang.Thread as the VM sees it.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "jdk-stubs/support/known.h"
#include "runtime/threads/thread.h"

namespace kiln::jdk {

inline constinit KnownClass kGroupClass("java/lang/ThreadGroup");
inline constinit KnownField<Thread*> kVmThread(kThreadClass, "eetop");    // Thread.isAlive() tests it
inline constinit KnownField<bool> kStillborn(kThreadClass, "stillborn");  // stopped before its start

struct ThreadFacts {
  std::string name;
  int64_t id = 0;
  int32_t priority = 0;
  int32_t status = 0;  // the bits of JVMTI, which jdk.internal.misc.VM turns into a Thread.State
  bool is_daemon = false;
  Object* park_blocker = nullptr;
};

// Reads fields only, so it is allowed with the world stopped.
ThreadFacts describe_thread(Object& java_thread);

// Null unless the thread is alive. The result stays valid only within ThreadList::locked(), or with the world stopped.
Thread* thread_of(Object& java_thread);

// Creates the system and main thread groups, and makes `thread` the Java thread "main".
Result<void> create_main_thread(Thread& thread);

// Thread.start().
Result<void> start_java_thread(Thread& thread, Object& java_thread);

// For a daemon of the start-up image. It is alive, in the state that it was saved in, and starts again at run() when
// there is need (ThreadList::defer).
void defer_java_thread(Object& java_thread);

// Library::publish_activity() and Library::is_interrupted().
void publish_thread_status(Thread& thread, ThreadActivity activity);
bool take_interrupt_status(Thread& thread, bool clear);

// Gives a thread that Java did not start its java.lang.Thread. A null group means the main group.
Result<void> adopt_thread(Thread& thread, std::string_view name, Object* group);

// Starts a daemon in the system thread group that runs `body`.
Result<void> start_service_thread(Thread& thread, std::string_view name, std::function<void(Thread&)> body);
// The same with the java.lang.Thread that the start-up image has kept.
Result<void> restart_service_thread(Thread& thread, Object& java_thread, std::function<void(Thread&)> body);

// Runs a class's initialiser on a thread of the VM's own, and waits for it. A thread that the initialiser starts then
// inherits no class loader or access rights from the caller. If it fails, the class's next user hears of it.
Result<void> initialize_apart(Thread& thread, KnownClass& known);

// Does what Java expects at a thread's end: hands a pending exception to the uncaught-exception handler, leaves the
// thread group, and wakes those who join.
void end_java_thread(Thread& thread);

}  // namespace kiln::jdk
