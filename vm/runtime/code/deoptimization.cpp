#include "runtime/code/deoptimization.h"

#include <algorithm>
#include <cstring>
#include <thread>

#include "base/events.h"
#include "base/service_thread.h"
#include "gc/barrier.h"
#include "runtime/code/tiering.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/stubs.h"
#include "runtime/execution/unwinding.h"
#include "runtime/library.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/safepoint.h"

namespace kiln {

namespace {

class FrameRebuilder {
 public:
  FrameRebuilder(Thread& thread, const Frame& frame)
      : thread_(thread),
        frame_(frame),
        code_(frame.code()),
        site_(frame.site()),
        objects_(code_.virtual_objects.size()) {
    for (const FrameState* state = &code_.states[site_.state]; state != nullptr; state = code_.caller_of(*state)) {
      scopes_.push_back(state);
    }
  }

  Transfer rebuild(TrapReason trap, Slot result) {
    if (trap != TrapReason::None) guess_failed(frame_.code(), *scopes_[0], trap);
    Object* exception = thread_.take_exception();
    const bool has_objects = allocate_objects().ok();
    thread_.rebuilt_objects.clear();  // no safepoint comes before the new frames hold them
    if (!has_objects) {
      // Without its objects the frame cannot go on in any form. The OutOfMemoryError leaves it.
      release_locks(thread_, frame_);
      return unwind_from(thread_, frame_.caller());
    }
    thread_.pending_exception = exception;
    emit([&] { return describe(trap); });

    Transfer transfer = write_frames();
    std::ranges::reverse(words_);
    transfer.stack_pointer = next_word() + 1;
    transfer.image = words_.data();
    transfer.image_words = words_.size();
    transfer.result = result;
    return transfer;
  }

 private:
  Slot value_at(Location location) const {
    return location.kind == Location::Kind::Virtual ? to_slot(objects_[location.index]) : frame_.read(location);
  }

  std::span<const VirtualObject::Store> stores_of(size_t index) const {
    const LocationRange stores = code_.virtual_objects[index].stores;
    return std::span(code_.object_stores).subspan(stores.first, stores.count);
  }

  Slot boxed_value(std::span<const VirtualObject::Store> stores) const {
    return stores.empty() ? 0 : value_at(stores.front().value);
  }

  // All are allocated before any is filled in, since they may point at each other.
  Result<void> allocate_objects() {
    std::vector<Location> pending;
    for (const FrameState* scope : scopes_) {
      for (const LocationRange part : {scope->locals, scope->stack, scope->locks}) {
        std::ranges::copy(code_.slice(part), std::back_inserter(pending));
      }
    }
    while (!pending.empty()) {
      const Location location = pending.back();
      pending.pop_back();
      if (location.kind != Location::Kind::Virtual || objects_[location.index] != nullptr) continue;
      const auto& [klass, length, stores] = code_.virtual_objects[location.index];
      Object*& object = objects_[location.index];
      if (length == VirtualObject::kBox) object = library->cached_box(*klass, boxed_value(stores_of(location.index)));
      if (object == nullptr) {
        object =
            klass->is_array() ? KILN_TRY(new_array(thread_, *klass, length)) : KILN_TRY(new_instance(thread_, *klass));
      }
      thread_.rebuilt_objects.push_back(object);
      for (const VirtualObject::Store& store : stores_of(location.index)) pending.push_back(store.value);
    }
    for (size_t index = 0; index < objects_.size(); ++index) {
      if (objects_[index] != nullptr) fill_in(*objects_[index], stores_of(index));
    }
    return {};
  }

  void fill_in(Object& object, std::span<const VirtualObject::Store> stores) const {
    for (const VirtualObject::Store& store : stores) {
      const Slot value = value_at(store.value);
      if (store.type == BasicType::Reference) {
        gc::store_field(object, store.offset, from_slot<Object*>(value));
      } else {
        std::memcpy(&object.field<uint8_t>(store.offset), &value, byte_size(store.type));
      }
    }
  }

  // The new stack is written from the home of the first argument downwards.
  Slot* next_word() const { return frame_.first_home(code_.method()) - words_.size(); }
  void push(Slot word) { words_.push_back(word); }
  void push_values(LocationRange values, size_t slots) {
    const size_t end = words_.size() + slots;
    for (const Location location : code_.slice(values)) push(value_at(location));
    words_.resize(end);
  }

  Transfer write_frames() {
    words_.clear();
    CodeAddress return_address = frame_.return_address();
    auto* frame_pointer = pointer_to<Slot>(frame_.pointer()[0]);
    for (size_t index = scopes_.size() - 1; index > 0; --index) {
      const FrameState& caller = *scopes_[index];
      frame_pointer = write_frame(caller, return_address, frame_pointer);
      return_address = stubs.interpreter_return;
      // A method handle's linker has one argument more than its target. The target's lie lowest.
      words_.resize(words_.size() + caller.method->call_site(caller.bci).argument_slots -
                    scopes_[index - 1]->method->argument_slots);
    }

    const FrameState& innermost = *scopes_[0];
    Method& method = *innermost.method;
    const bool is_throwing = thread_.pending_exception != nullptr;
    if (site_.resume == Resume::AtEntry) {
      // The method has not begun, so it is simply called again.
      push_values(innermost.locals, method.argument_slots);
      push(return_address);
      const CodeAddress entry = method.access.is_synchronized() ? stubs.interpret_synchronized : stubs.interpret;
      return {.pc = is_throwing ? stubs.throw_pending : entry, .frame_pointer = frame_pointer, .method = &method};
    }
    const bool is_returning = site_.resume == Resume::AfterCall && !is_throwing;
    frame_pointer = write_frame(innermost, return_address, frame_pointer);
    if (!is_returning) return {is_throwing ? stubs.interpreter_catch : stubs.interpreter_resume, frame_pointer};
    words_.resize(words_.size() + method.call_site(innermost.bci).argument_slots);  // for the return to pop
    return {stubs.interpreter_return, frame_pointer};
  }

  // Returns the new frame's frame pointer.
  Slot* write_frame(const FrameState& state, CodeAddress return_address, Slot* caller) {
    Method& method = *state.method;
    const InterpretedFrame fixed{.lock_count = state.locks.count,
                                 .instruction = &cell_at(cells_of(method), state.bci),
                                 .locals = next_word(),
                                 .method = &method};
    push_values(state.locals, method.code().max_locals);
    push(return_address);
    Slot* frame_pointer = next_word();
    push(to_slot(caller));
    const auto fixed_words = std::bit_cast<std::array<Slot, sizeof fixed / sizeof(Slot)>>(fixed);
    words_.insert(words_.end(), fixed_words.rbegin(), fixed_words.rend());
    push_values(state.stack, state.stack.count);

    for (const Location lock : code_.slice(state.locks)) {
      auto* object = from_slot<Object*>(value_at(lock));
      // No other thread can hold an elided lock, so this does not block.
      if (lock.is_elided_lock) monitor_enter(thread_, *object);
      thread_.interpreter_locks.push_back(object);
    }
    return frame_pointer;
  }

  FrameDeoptimized describe(TrapReason trap) const {
    const std::string_view reason = trap == TrapReason::None ? code_.why_frames_leave : meaning_of(trap);
    const size_t objects = objects_.size() - std::ranges::count(objects_, nullptr);
    FrameDeoptimized event{code_.request, trap, reason, {}, objects};
    for (const FrameState* scope : scopes_) {
      event.frames.push_back(
          {scope->method, scope->bci, scope->method->code().max_locals, scope->stack.count, scope->locks.count});
    }
    return event;
  }

  Thread& thread_;
  const Frame frame_;
  const CompiledMethod& code_;
  const Site& site_;
  std::vector<const FrameState*> scopes_;  // the innermost first
  std::vector<Object*> objects_;           // by the index of the virtual object
  std::vector<Slot>& words_ = thread_.transfer_buffer;
};

}  // namespace

void deoptimize_at_trap(Thread& thread) {
  const Frame frame = Frame::runtime_caller(thread);
  thread.transfer = FrameRebuilder(thread, frame).rebuild(frame.site().trap, 0);
}

void deoptimize_after_call(Thread& thread, Slot java_result, Slot runtime_result) {
  const Frame frame = Frame::runtime_caller(thread);
  const Slot result = frame.as<Frame::Diverted>().from_runtime ? runtime_result : java_result;
  const bool needs_handler = thread.pending_exception != nullptr && frame.site().trap == TrapReason::Exception;
  thread.transfer =
      FrameRebuilder(thread, frame).rebuild(needs_handler ? TrapReason::Exception : TrapReason::None, result);
}

void start_deoptimization_stress() {
  constexpr const char* kReason = "-XX:+DeoptimizeALot";
  require_service_thread(kReason, "Kiln deoptimise", [] {
    constexpr unsigned kRoundsPerDiscard = 16;  // mostly the code stays, so that frames keep coming back to it
    for (unsigned round = 1;; ++round) {
      std::this_thread::sleep_for(std::chrono::microseconds(500));
      with_world_stopped([&] {
        const CodeGuard guard(code_mutex());
        for_each_compiled_frame([&](const Frame& frame) {
          if (round % kRoundsPerDiscard == 0) discard(guard, frame.code(), CodeDiscarded::Cause::Stress, kReason);
          frame.code().why_frames_leave = kReason;
          frame.deoptimize_on_return();
        });
      });
    }
  });
}

}  // namespace kiln
