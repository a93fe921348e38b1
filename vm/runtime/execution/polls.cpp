// The slow paths of the polls. A raised poll limit asks for a safepoint, or for an exception that could not be thrown
// where it arose: that of Thread.stop(), or of a fault in a mapped file.
#include "runtime/execution/frame.h"
#include "runtime/execution/mapping_faults.h"
#include "runtime/execution/runtime_call.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/stack_room.h"
#include "runtime/threads/waiting.h"

namespace kiln {

Result<void> poll_in_loop(Thread& thread) {
  poll_safepoint(thread);
  if (thread.asynchronous_exception != nullptr || has_mapping_fault()) {
    // Compiled code expects no exception from a poll, so the interpreter must look for the handler.
    const Frame caller = Frame::runtime_caller(thread);
    if (caller.kind() == Frame::Kind::Compiled && caller.is_calling_runtime()) caller.deoptimize_on_return();
  }
  if (has_mapping_fault()) return raise_mapping_fault(thread);
  const Result<void> outcome = raise_asynchronous_exception(thread);
  thread.reset_poll_limit();
  return outcome;
}

Result<void> poll_at_entry(Thread& thread) {
  KILN_TRY(check_stack_room(thread, address_of(Frame::runtime_caller(thread).stack_pointer())));
  return poll_in_loop(thread);
}

}  // namespace kiln
