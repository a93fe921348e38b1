#include "runtime/threads/stack_room.h"

#include "runtime/errors.h"
#include "runtime/execution/java_frames.h"

namespace kiln {

namespace {

constexpr int kDeepestSection = 64;   // in calls
constexpr size_t kReserveShares = 4;  // one is for critical sections

bool is_in_critical_section(Thread& thread) {
  bool found = false;
  int depth = 0;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    found = frame.method->may_use_reserved_stack;
    return !found && ++depth < kDeepestSection;
  });
  return found;
}

}  // namespace

Result<void> check_stack_room(Thread& thread, uintptr_t lowest) {
  if (lowest > thread.stack_limit) return {};
  const size_t share = (thread.stack_limit - thread.stack.begin) / kReserveShares;
  if (thread.stack_limit - lowest < share && is_in_critical_section(thread)) return {};
  return raise_stack_overflow(thread);
}

}  // namespace kiln
