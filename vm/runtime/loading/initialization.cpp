// Initialisation, by the steps of JVMS 5.5. One thread claims the class and runs its initialiser; others wait for the
// result, and the claiming thread itself may use the class meanwhile. One lock serves all classes: it is held only to
// change a state.
#include "runtime/loading/initialization.h"

#include <condition_variable>
#include <cstring>
#include <mutex>

#include "base/events.h"
#include "gc/barrier.h"
#include "runtime/errors.h"
#include "runtime/execution/java_call.h"
#include "runtime/library.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/events.h"
#include "runtime/loading/resolution.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/thread.h"
#include "runtime/threads/turns.h"

namespace kiln {

namespace {

constexpr int kShortChain = 16;

std::mutex state_lock;
std::condition_variable& state_changed = *new std::condition_variable;

bool try_claim(Thread& thread, Class& klass) {
  const std::lock_guard guard(state_lock);
  if (klass.state != ClassState::Linked) return false;
  klass.details->initializing_thread = &thread;
  klass.state = ClassState::Initializing;
  return true;
}

void release(Class& klass, ClassState outcome) {
  std::unique_lock guard(state_lock);
  klass.state = outcome;
  klass.details->initializing_thread = nullptr;
  guard.unlock();
  state_changed.notify_all();
  let_others_finish();
}

// Steps 2, 4 and 5, for a thread that did not get the claim.
Result<void> await_outcome(Thread& thread, Class& klass) {
  thread.block([&] {
    std::unique_lock guard(state_lock);
    state_changed.wait(guard, [&] { return klass.state != ClassState::Initializing; });
  });
  if (klass.state != ClassState::Failed) return {};
  return raise_with_cause(thread, Error::NoClassDefFoundError, "Could not initialize class " + klass.java_name(),
                          klass.details->initialization_failure);
}

// Step 6.
Result<void> set_constant_fields(Thread& thread, Class& klass) {
  if (std::exchange(klass.details->are_constants_set, true)) return {};
  for (const Field& field : klass.fields) {
    if (!field.access.is_static() || field.info->constant_value == PoolIndex::None) continue;
    const Slot value = KILN_TRY(resolve_constant(thread, klass, field.info->constant_value));
    if (field.type == BasicType::Reference) {
      gc::store_reference(*klass.mirror, *pointer_to<Compressed>(field.static_address()), from_slot<Object*>(value));
    } else {
      const Slot bits = field.type == BasicType::Boolean ? value & 1 : value;
      std::memcpy(pointer_to<void>(field.static_address()), &bits, byte_size(field.type));
    }
  }
  return {};
}

// Step 7. Interfaces are initialised along with a class only if it may inherit code from them.
Result<void> initialize_supertypes(Thread& thread, Class& klass) {
  if (klass.is_interface()) return {};
  if (klass.super != nullptr) KILN_TRY(initialize_class(thread, *klass.super));
  for (const Class* direct : klass.interfaces) {
    for (Class* interface : direct->details->all_interfaces) {
      if (interface->details->declares_default_methods) KILN_TRY(initialize_class(thread, *interface));
    }
  }
  return {};
}

// Step 9.
Result<void> run_initializer(Thread& thread, Class& klass) {
  Method* initializer = klass.details->initializer;
  emit([&] { return InitializationStarted{klass, initializer != nullptr}; });
  Result<void> result = initializer == nullptr ? Result<void>() : call(thread, *initializer);
  emit([&] { return InitializationEnded{klass, result.ok()}; });
  return result;
}

// If even this fails, as it may without stack or memory, later errors go without a cause.
void record_failure(Thread& thread, Class& klass, Object& thrown) {
  Object* record = library->record_of_failed_initializer(thread, thrown).value_or(nullptr);
  if (record != nullptr && keep_alive(thread, klass, record).ok()) klass.details->initialization_failure = record;
  thread.take_exception();
}

// Steps 11 and 12. An exception of the class's own initialiser is wrapped, unless it is an Error.
Thrown fail(Thread& thread, Class& klass, bool is_from_initializer) {
  Object* thrown = thread.take_exception();
  record_failure(thread, klass, *thrown);
  release(klass, ClassState::Failed);
  if (!is_from_initializer || is_a(*thrown, Error::Error)) return raise_object(thread, thrown);
  return raise_with_cause(thread, Error::ExceptionInInitializerError, std::nullopt, thrown);
}

}  // namespace

Result<void> initialize_class(Thread& thread, Class& klass) {
  if (klass.is_initialized() || klass.details->initializing_thread == &thread) return {};
  KILN_TRY(link_class(thread, klass));
  // An overflow here would ruin the subclasses that wait for this class, so a short chain uses the stack's reserve.
  if (klass.depth > kShortChain) KILN_TRY(thread.check_stack());
  if (!try_claim(thread, klass)) return await_outcome(thread, klass);
  const bool has_run = klass.details->is_dormant && library->wake(thread, klass);
  if (!set_constant_fields(thread, klass).ok() || !initialize_supertypes(thread, klass).ok())
    return fail(thread, klass, false);
  if (!has_run && !run_initializer(thread, klass).ok()) return fail(thread, klass, true);
  release(klass, ClassState::Initialized);
  return {};
}

}  // namespace kiln
