#include "runtime/execution/unwinding.h"

#include <algorithm>

#include "runtime/code/compiled_method.h"
#include "runtime/execution/stubs.h"
#include "runtime/threads/monitor.h"

namespace kiln {

namespace {

bool has_work_to_do(const InterpretedFrame& frame) {
  if (frame.lock_count != 0) return frame.lock_count != InterpretedFrame::kUnwound;
  return std::ranges::any_of(frame.method->code().handlers,
                             [bci = frame.bci()](const classfile::Handler& handler) { return handler.covers(bci); });
}

}  // namespace

void release_locks(Thread& thread, const Frame& frame) {
  const CompiledMethod& code = frame.code();
  for (const FrameState* state = &code.states[frame.site().state]; state != nullptr; state = code.caller_of(*state)) {
    for (const Location lock : code.slice(state->locks)) {
      if (lock.is_elided_lock) continue;
      Object& object = *from_slot<Object*>(frame.read(lock));
      if (holds_lock(thread, object)) static_cast<void>(monitor_exit(thread, object));
    }
  }
}

Transfer unwind_from(Thread& thread, Frame frame) {
  for (;; frame = frame.caller()) {
    if (frame.kind() == Frame::Kind::Entry) {
      return {stubs.call_java_return, frame.pointer(), reinterpret_cast<Slot*>(&frame.as<EntryFrame>())};
    }
    if (frame.kind() == Frame::Kind::Interpreted) {
      auto& interpreted = frame.as<InterpretedFrame>();
      if (has_work_to_do(interpreted)) return {stubs.interpreter_catch, frame.pointer(), interpreted.stack_base()};
      continue;
    }
    const CompiledMethod& code = frame.code();
    Slot* stack_pointer = frame.pointer() - code.frame_bytes / sizeof(Slot);
    const Site& site = frame.site();
    if (site.trap == TrapReason::Exception && site.handler_offset == Site::kNoHandler) frame.deoptimize_on_return();
    if (frame.will_deoptimize()) return {stubs.deoptimize_on_return, frame.pointer(), stack_pointer};
    if (site.handler_offset != Site::kNoHandler) {
      return {code.range.begin + site.handler_offset, frame.pointer(), stack_pointer};
    }
    release_locks(thread, frame);
  }
}

void unwind(Thread& thread) { thread.transfer = unwind_from(thread, Frame::runtime_caller(thread)); }

}  // namespace kiln
