// Taking the library out of the process that builds an image.

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <thread>

#include "base/arena.h"
#include "jdk-stubs/image/dormant_classes.h"
#include "jdk-stubs/image/library_image.h"
#include "jdk-stubs/image/process_state.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/saved_handles.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/loading/class_loading.h"
#include "runtime/memory/allocation.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {

namespace {

constinit KnownClass kBootLoader("jdk/internal/loader/BootLoader");
constinit KnownStatic<Object*> kBootLibraries(kBootLoader, "NATIVE_LIBS");
constinit KnownClass kNativeLibraries("jdk/internal/loader/NativeLibraries");
constinit KnownField<Object*> kLibrariesByName(kNativeLibraries, "libraries");
constinit KnownStatic<Object*> kLoadedLibraryNames(kNativeLibraries, "loadedLibraryNames");
constinit KnownClass kUrl("java/net/URL");
constinit KnownStatic<Object*> kUrlHandlers(kUrl, "handlers");
constinit KnownClass kMap("java/util/Map");
constinit KnownMethod<void> kClearMap(kMap, "clear", "()V");
constinit KnownClass kSet("java/util/Set");
constinit KnownMethod<void> kClearSet(kSet, "clear", "()V");

constinit KnownStatic<int64_t> kLastThreadId(kThreadClass, "threadSeqNumber");
constinit KnownField<Object*> kThreadLocals(kThreadClass, "threadLocals");
constinit KnownField<Object*> kGroup(kThreadClass, "group");
constinit KnownMethod<void> kRemoveFromGroup(kGroupClass, "remove", "(Ljava/lang/Thread;)V");

struct StaticField {
  const char* holder;
  const char* name;
};

// Set to zero, in classes that stay initialised.
constexpr StaticField kProcessFields[] = {
    {"java/lang/System", "in"},
    {"java/lang/System", "out"},
    {"java/lang/System", "err"},
    {"java/lang/System", "initialErrStream"},
    {"java/lang/System", "props"},
    {"java/lang/ClassLoader", "scl"},
    {"java/lang/Thread", "threadInitNumber"},
    {"java/util/Locale", "defaultFormatLocale"},
    {"java/util/Locale", "defaultDisplayLocale"},
    {"jdk/internal/reflect/ReflectionFactory", "initted"},
    {"sun/launcher/LauncherHelper", "ostream"},
    {"sun/launcher/LauncherHelper", "appClass"},
    {"jdk/internal/access/SharedSecrets", "javaSecurityPropertiesAccess"},
    {"jdk/internal/access/SharedSecrets", "javaIOFileDescriptorAccess"},
    {"jdk/internal/access/SharedSecrets", "javaUtilZipFileAccess"},
    {"jdk/internal/access/SharedSecrets", "javaIOFilePermissionAccess"},
    {"jdk/internal/access/SharedSecrets", "javaIORandomAccessFileAccess"},
};

Result<void> leave_group(Thread& thread, Object& java_thread) {
  return kRemoveFromGroup(thread, kGroup.get(java_thread), &java_thread);
}

// The flags with which the library's own threads refuse to run a second time.
constexpr std::string_view kHasRunFields[] = {"running", "hasRun"};

// The Reference Handler and the like start again at run(). The signal dispatcher runs C++.
Result<void> detach_threads(Thread& thread) {
  std::vector<Object*> services;
  std::vector<Object*> leavers;
  ThreadList::for_each([&](Thread& other) {
    if (other.java_thread == nullptr || &other == &thread) return;
    if (&other.java_thread->klass() != &kThreadClass.loaded()) {
      services.push_back(other.java_thread);
    } else if (describe_thread(*other.java_thread).id <= saved_library.last_boot_id) {
      saved_library.signal_dispatcher = other.java_thread;
    } else {
      leavers.push_back(other.java_thread);
    }
  });
  for (Object* leaver : leavers) KILN_TRY(leave_group(thread, *leaver));
  for (Object* service : services) {
    kVmThread.set(*service, nullptr);
    saved_library.last_boot_id = std::max(saved_library.last_boot_id, describe_thread(*service).id);
    for (const Field& field : service->klass().fields) {
      if (std::ranges::count(kHasRunFields, field.name.view()) != 0) service->field<bool>(field.offset) = false;
    }
  }
  saved_library.service_threads = permanent_arena().copy(services);
  saved_library.main_thread = thread.java_thread;
  return keep_alive(thread, kThreadClass.loaded(), thread.java_thread);
}

void list_native_setups() {
  std::vector<Method*> setups;
  for_each_class([&](Class& klass) {
    for (Method& method : klass.methods) {
      const bool is_setup = method.name == "registerNatives" || method.name == "initIDs";
      if (is_setup && method.native_index != 0 && klass.is_initialized()) setups.push_back(&method);
    }
  });
  saved_library.native_setups = permanent_arena().copy(setups);
}

Result<void> forget_process(Thread& thread) {
  KILN_TRY(kClearMap(thread, kLibrariesByName.get(*kBootLibraries.get())));
  KILN_TRY(kClearSet(thread, kLoadedLibraryNames.get()));
  KILN_TRY(kClearMap(thread, kUrlHandlers.get()));
  kClassPath.set(*kApplicationLoader.get(), nullptr);
  KILN_TRY(leave_group(thread, *thread.java_thread));
  for (const auto& [holder, name] : kProcessFields) {
    const Field& field = known_field(*KILN_TRY(KnownClass(holder).load(thread)), name);
    std::memset(pointer_to<void>(field.static_address()), 0, byte_size(field.type));
  }
  // Compiled code must not take these for constants.
  for (const char* name : {"SALT32L", "REVERSE"})
    known_field(kImmutableCollections.loaded(), name).is_trusted_final = false;
  reset_process_classes();
  return {};
}

// A service thread with nothing to do waits as native code does, and has no wake-up on its way.
void await_idle_services(Thread& thread) {
  constexpr int kQuietLooks = 5;
  for (int quiet = 0; quiet < kQuietLooks;) {
    thread.block([] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
    bool is_idle = !has_pending_references();
    ThreadList::for_each([&](Thread& other) {
      is_idle &= &other == &thread || (other.state == Thread::State::Safe && other.activity != ThreadActivity::Blocked);
    });
    quiet = is_idle ? quiet + 1 : 0;
  }
}

Result<void> prepare(Thread& thread) {
  KILN_TRY(rehearse(thread));
  KILN_TRY(preload_classes(thread));
  kThreadLocals.set(*thread.java_thread, nullptr);
  // The library's threads must be done with the rehearsal's garbage, and idle.
  for (int round = 0; round < 2; ++round) {
    collect_on_request(thread);
    await_idle_services(thread);
  }
  KILN_TRY(detach_threads(thread));
  kLastThreadId.set(saved_library.last_boot_id);
  KILN_TRY(forget_process(thread));
  list_native_setups();
  save_handles();
  return {};
}

void exit_if_failed(Thread& thread, const Result<void>& result) {
  if (result.ok()) return;
  std::fprintf(stderr, "%s\n", describe_failure(*thread.take_exception()).c_str());
  _exit(1);
}

}  // namespace

void forget_boot(Thread& thread) {
  saved_library.last_boot_id = kLastThreadId.get();
  await_idle_services(thread);
  exit_if_failed(thread, forget_process(thread));
}

void rehearse_start(Thread& thread) {
  exit_if_failed(thread, repeat_phases(thread));
  exit_if_failed(thread, rehearse_launch(thread));
}

void prepare_library_for_image(Thread& thread) {
  exit_if_failed(thread, prepare(thread));
  collect_on_request(thread);
  std::string remains = describe_stale_instances();
  remains += make_readers_dormant();
  if (remains.empty()) return;
  std::fprintf(stderr, "The image would hold what belongs to one process:\n%s", remains.c_str());
  _exit(1);
}

}  // namespace kiln::jdk
