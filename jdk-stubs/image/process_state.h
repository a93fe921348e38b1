// What leaving a process (leave_process.cpp) and resuming in another (resume_process.cpp) both know.
#pragma once

#include <span>

#include "jdk-stubs/support/known.h"

namespace kiln::jdk {

inline constinit KnownClass kClassLoaders("jdk/internal/loader/ClassLoaders");
inline constinit KnownStatic<Object*> kApplicationLoader(kClassLoaders, "APP_LOADER");
inline constinit KnownClass kBuiltinLoader("jdk/internal/loader/BuiltinClassLoader");
inline constinit KnownField<Object*> kClassPath(kBuiltinLoader, "ucp");

// Sets and maps of List.of() and its kin iterate in an order that differs from run to run.
inline constinit KnownClass kImmutableCollections("java/util/ImmutableCollections");
inline constinit KnownStatic<int64_t> kSalt(kImmutableCollections, "SALT32L");
inline constinit KnownStatic<bool> kReverse(kImmutableCollections, "REVERSE");

struct SavedLibrary {
  Object* main_thread = nullptr;        // kept alive by keep_alive()
  Object* signal_dispatcher = nullptr;  // kept alive by its group, as the next are
  std::span<Object*> service_threads;
  std::span<Method*> native_setups;  // registerNatives() and initIDs() of the classes that stay initialised
  int64_t last_boot_id = 0;          // of a thread
};
extern SavedLibrary saved_library;

// The parts of the boot that each process runs for itself.
Result<void> repeat_phases(Thread& thread);

}  // namespace kiln::jdk
