// Starting the saved library in a new process.

#include "base/open_addressing.h"
#include "jdk-stubs/image/library_image.h"
#include "jdk-stubs/image/process_state.h"
#include "jdk-stubs/natives/signals.h"
#include "jdk-stubs/support/saved_handles.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/execution/java_call.h"

namespace kiln::jdk {

namespace {

constinit KnownMethod<Object*> kGetProperty(kSystemClass, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;");
constinit KnownMethod<Object*> kClearProperty(kSystemClass, "clearProperty", "(Ljava/lang/String;)Ljava/lang/String;");
constinit KnownClass kVm("jdk/internal/misc/VM");
constinit KnownMethod<void> kSetInitLevel(kVm, "initLevel", "(I)V");

constinit KnownClass kUrlClassPath("jdk/internal/loader/URLClassPath");
constinit KnownConstructor kNewClassPath(kUrlClassPath, "(Ljava/lang/String;Z)V");

// As ClassLoaders does in its initialiser: with neither a class path nor a main module, the working directory is meant.
Result<void> set_class_path(Thread& thread) {
  Object* path = KILN_TRY(kGetProperty(thread, KILN_TRY(new_string(thread, "java.class.path"))));
  if (path == nullptr || string_length(*path) == 0) {
    const bool has_module = KILN_TRY(kGetProperty(thread, KILN_TRY(new_string(thread, "jdk.module.main")))) != nullptr;
    path = has_module ? nullptr : KILN_TRY(new_string(thread, ""));
  }
  kClassPath.set(*kApplicationLoader.get(), KILN_TRY(new_class_path(thread, path)));
  return {};
}

}  // namespace

KILN_SAVED SavedLibrary saved_library;

Result<Object*> new_class_path(Thread& thread, Object* text) { return kNewClassPath(thread, text, false); }

Result<void> repeat_phases(Thread& thread) {
  KILN_TRY(kInitPhase1(thread));
  // What the second phase, which is not run again, does for each process.
  KILN_TRY(kClearProperty(thread, KILN_TRY(new_string(thread, "jdk.module.addmods.0"))));
  KILN_TRY(set_class_path(thread));
  KILN_TRY(kSetInitLevel(thread, 2));
  return kInitPhase3(thread);
}

Result<void> resume_library(Thread& thread) {
  restore_handles();
  thread.java_thread = saved_library.main_thread;
  kVmThread.set(*thread.java_thread, &thread);
  const auto salt = static_cast<uint32_t>(Clock::now().time_since_epoch().count() * kGoldenRatio >> 32);
  kSalt.set(salt);
  kReverse.set(salt % 2 == 0);
  for (Method* setup : saved_library.native_setups) KILN_TRY(call(thread, *setup));
  for (Object* service : saved_library.service_threads) defer_java_thread(*service);
  KILN_TRY(repeat_phases(thread));
  return restart_service_thread(thread, *saved_library.signal_dispatcher, dispatch_signals);
}

}  // namespace kiln::jdk
