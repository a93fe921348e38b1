#include "interpreter/slow_paths.h"

#include <algorithm>

#include "base/events.h"
#include "interpreter/current_instruction.h"
#include "interpreter/events.h"
#include "interpreter/superinstructions.h"
#include "runtime/code/tiering.h"
#include "runtime/errors.h"
#include "runtime/execution/runtime_call.h"
#include "runtime/loading/resolution.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/stack_room.h"

namespace kiln::interpreter {

KILN_SAVED std::array<CodeAddress, 2> entries_after_poll{};

namespace {

InterpretedFrame& current_frame(Thread& thread) { return Frame::runtime_caller(thread).as<InterpretedFrame>(); }

// The frame is the thread's newest. A synchronized method's own lock comes first, and is null if the bytecode has
// released it.
std::span<Object*> locks_of(Thread& thread, const InterpretedFrame& frame) {
  return std::span(thread.interpreter_locks).last(frame.lock_count);
}

void lock(Thread& thread, InterpretedFrame& frame, Object& object) {
  monitor_enter(thread, object);
  thread.interpreter_locks.push_back(&object);
  ++frame.lock_count;
}

// Releases all of the frame's locks. They are balanced if just the method's own was still held (JVMS 2.11.10).
Result<void> unlock_all(Thread& thread, InterpretedFrame& frame) {
  bool is_balanced = frame.lock_count == (frame.method->access.is_synchronized() ? 1 : 0);
  for (; frame.lock_count > 0; --frame.lock_count) {
    Object* object = thread.interpreter_locks.back();
    thread.interpreter_locks.pop_back();
    if (object != nullptr && holds_lock(thread, *object)) {
      KILN_TRY(monitor_exit(thread, *object));
    } else {
      is_balanced = false;
    }
  }
  if (!is_balanced) return raise(thread, Error::IllegalMonitorStateException);
  return {};
}

}  // namespace

Result<Slot> poll_before_method(Thread& thread, Method& method, Arguments /*arguments*/) {
  // The exit frame lies just below where the interpreter made its test, so this test is at least as strict.
  KILN_TRY(check_stack_room(thread, address_of(thread.exit_frame) - method.frame_bytes));
  KILN_TRY(poll_in_loop(thread));
  return Slot{entries_after_poll[method.access.is_synchronized() ? 1 : 0]};
}

Result<Slot> method_is_hot(Thread& thread, Method& method, Arguments /*arguments*/) {
  invocation_budget_spent(thread, method);
  if (method.history->code == nullptr) ++method.budgets->invocations;  // entering afresh counts this call again
  return Slot{};
}

CodeAddress try_leaving_for_compiled_loop(Thread& thread) {
  const Frame physical = Frame::runtime_caller(thread);
  auto& frame = physical.as<InterpretedFrame>();
  const std::span<Object*> locks = locks_of(thread, frame);
  const bool can_move = physical.stack_pointer() == frame.stack_base() && std::ranges::count(locks, nullptr) == 0;
  const CompiledMethod* code =
      loop_is_hot(thread, *frame.method, frame.bci(), can_move ? std::optional<int>(locks.size()) : std::nullopt);
  if (code == nullptr) return 0;

  emit([&] { return OsrEntered{code->request}; });
  std::vector<Slot>& values = thread.transfer_buffer;
  values.clear();
  for (int local = 0; local < frame.method->code().max_locals; ++local) values.push_back(frame.local(local));
  for (Object* object : locks) values.push_back(to_slot(object));
  thread.interpreter_locks.resize(thread.interpreter_locks.size() - locks.size());
  thread.runtime_arguments[0] = to_slot(values.data());
  return code->range.begin;
}

Result<Array*> make_multi_array(Thread& thread) {
  const CurrentInstruction current(thread);
  Class& klass = *KILN_TRY(resolve_class(thread, current.holder, current.pool_index()));
  const Slot* last = Frame::runtime_caller(thread).stack_pointer();
  std::vector<int32_t> lengths(current.dimensions());
  std::transform(last, last + lengths.size(), lengths.rbegin(), from_slot<int32_t>);
  return new_multi_array(thread, klass, lengths);
}

Cell* find_cell(Thread& thread, Bci bci) { return &cell_at(cells_of(*current_frame(thread).method), bci); }

void trace_instruction(Thread& thread) {
  const Frame physical = Frame::runtime_caller(thread);
  auto& frame = physical.as<InterpretedFrame>();
  emit([&] {
    return InstructionInterpreted{
        frame, plain_form(*frame.instruction), {physical.stack_pointer(), frame.stack_base()}};
  });
}

Thrown raise_bad_receiver(Thread& thread, Object* receiver, Class* interface) {
  if (CurrentInstruction(thread).opcode() != Opcode::invokespecial)
    return raise_missing_interface(thread, receiver, interface);
  return raise(thread, Error::IllegalAccessError, "Receiver class ", receiver->klass().java_name(),
               " must be the current class or a subtype of interface ", interface->java_name());
}

void lock_method(Thread& thread) {
  InterpretedFrame& frame = current_frame(thread);
  lock(thread, frame, frame.method->is_static() ? *frame.method->holder->mirror : *from_slot<Object*>(frame.local(0)));
}

Result<void> enter_monitor(Thread& thread, Object* object) {
  if (object == nullptr) return raise_null_pointer(thread);
  lock(thread, current_frame(thread), *object);
  return {};
}

Result<void> exit_monitor(Thread& thread, Object* object) {
  if (object == nullptr) return raise_null_pointer(thread);
  InterpretedFrame& frame = current_frame(thread);
  const std::span<Object*> locks = locks_of(thread, frame);
  const auto held = std::find(locks.rbegin(), locks.rend(), object);
  if (held == locks.rend()) return raise(thread, Error::IllegalMonitorStateException);
  if (frame.method->access.is_synchronized() && held + 1 == locks.rend()) {
    *held = nullptr;
  } else {
    thread.interpreter_locks.erase(thread.interpreter_locks.end() - 1 - (held - locks.rbegin()));
    --frame.lock_count;
  }
  return monitor_exit(thread, *object);
}

Result<void> unlock_on_return(Thread& thread) {
  InterpretedFrame& frame = current_frame(thread);
  const Result<void> outcome = unlock_all(thread, frame);
  // The method's own handlers would let it run on without its lock.
  if (!outcome.ok() && frame.method->access.is_synchronized()) frame.lock_count = InterpretedFrame::kUnwound;
  return outcome;
}

Result<Object*> find_handler(Thread& thread) {
  InterpretedFrame& frame = current_frame(thread);
  Method& method = *frame.method;
  Object* exception = thread.take_exception();
  for (const classfile::Handler& handler : method.code().handlers) {
    if (!handler.covers(frame.bci())) continue;
    if (handler.catch_type != PoolIndex::None) {
      Result<Class*> type = resolve_class(thread, *method.holder, handler.catch_type);
      if (!type.ok()) exception = thread.take_exception();  // the failure is what the remaining handlers see
      if (!type.ok() || !is_instance(exception, *type.value())) continue;
    }
    frame.instruction = &cell_at(cells_of(method), handler.target);
    return exception;
  }
  const bool is_balanced = unlock_all(thread, frame).ok();
  frame.lock_count = InterpretedFrame::kUnwound;
  return is_balanced ? raise_object(thread, exception) : Thrown{};
}

}  // namespace kiln::interpreter
