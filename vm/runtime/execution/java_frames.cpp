#include "runtime/execution/java_frames.h"

#include "model/class.h"
#include "runtime/code/compiled_method.h"
#include "runtime/execution/frame.h"

namespace kiln {

void JavaFrame::for_each_lock(FunctionRef<void(Object&)> visit) const {
  const auto visit_present = [&](Object* object) {
    if (object != nullptr) visit(*object);
  };
  for (Object* object : interpreter_locks) visit_present(object);
  if (state == nullptr) return;
  for (const Location lock : physical->code().slice(state->locks)) {
    if (!lock.is_elided_lock) visit_present(from_slot<Object*>(physical->read(lock)));
  }
}

Object* JavaFrame::reference_local(int slot) const {
  if (state == nullptr) return from_slot<Object*>(physical->as<InterpretedFrame>().local(slot));
  return from_slot<Object*>(physical->read(physical->code().slice(state->locals)[slot]));
}

void walk_java_frames(Thread& thread, FunctionRef<bool(const JavaFrame&)> visit) {
  std::span<Object* const> locks = thread.interpreter_locks;
  for (Frame frame = Frame::newest(thread); frame; frame = frame.caller()) {
    if (frame.kind() == Frame::Kind::Native) {
      Method* method = frame.as<NativeFrame>().method;
      if (method->is_native() && !visit({method, 0, Level::Interpreted, &frame})) return;
    } else if (frame.kind() == Frame::Kind::Interpreted) {
      const auto& interpreted = frame.as<InterpretedFrame>();
      const size_t own_locks = std::max<int64_t>(interpreted.lock_count, 0);
      if (!visit({interpreted.method, interpreted.bci(), Level::Interpreted, &frame, nullptr, locks.last(own_locks)}))
        return;
      locks = locks.first(locks.size() - own_locks);
    } else if (frame.kind() == Frame::Kind::Compiled) {
      const CompiledMethod& code = frame.code();
      for (const FrameState* state = &code.states[frame.site().state]; state != nullptr;
           state = code.caller_of(*state)) {
        if (!visit({state->method, state->bci, code.request.level, &frame, state})) return;
      }
    }
  }
}

}  // namespace kiln
