// ScopedMemoryAccess: closing a region of memory that several threads share.
#include <sched.h>

#include "jdk-stubs/support/builtin.h"
#include "runtime/execution/java_frames.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

// The scope is already marked as closing, so no new access starts. Waits for those under way to end.
bool close_scope(Object& access) {
  for (bool is_busy = true; is_busy; sched_yield()) {
    is_busy = false;
    with_world_stopped([&] {
      ThreadList::for_each([&](Thread& other) {
        if (&other == Thread::current()) return;
        walk_java_frames(other, [&](const JavaFrame& frame) {
          is_busy |= frame.method->holder == &access.klass() && frame.method->name.view().ends_with("Internal");
          return !is_busy;
        });
      });
    });
  }
  return true;
}

constexpr Builtin kBuiltins[] = {builtin<do_nothing>("registerNatives"), builtin<close_scope>("closeScope0")};
const BuiltinTable kTable("jdk/internal/misc/ScopedMemoryAccess", kBuiltins);

}  // namespace
}  // namespace kiln::jdk
