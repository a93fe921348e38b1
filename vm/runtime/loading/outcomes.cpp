#include "runtime/loading/outcomes.h"

#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/namespaces.h"
#include "runtime/loading/stages.h"
#include "runtime/memory/allocation.h"

namespace kiln {

namespace {

void remember(const Resolvable& place, Object* error) {
  auto*& outcomes = place.from.details->outcomes;
  if (outcomes == nullptr) outcomes = place.from.arena->make<Table<uintptr_t, Object*>>(place.from.arena);
  outcomes->emplace(place.key, error);
}

// Runs `action` under the lock if the place has no outcome yet, and tells whether it did.
bool if_unsettled(const Resolvable& place, FunctionRef<void()> action) {
  const std::lock_guard guard(loading_lock);
  if (place.has_value() || has_other_outcome(place.from, place.key)) return false;
  action();
  return true;
}

// Each use gets an error of its own, with the class, message and cause of the first.
Result<void> repeat_outcome(Thread& thread, const Resolvable& place) {
  if (place.has_value()) return {};
  std::unique_lock guard(loading_lock);
  Object* error = place.from.details->outcomes->at(place.key);
  guard.unlock();
  if (error == nullptr) return {};
  const std::optional<std::string> message = library->message_of(*error);
  return raise_object(thread,
                      KILN_TRY(library->new_throwable(thread, error->klass(), message, library->cause_of(*error))));
}

// Other throwables, such as StackOverflowError, say nothing about the reference: it may resolve at the next try.
Result<void> settle_failure(Thread& thread, const Resolvable& place) {
  if (!is_a(*thread.pending_exception, Error::LinkageError)) return Thrown{};
  Object* error = thread.take_exception();
  KILN_TRY(keep_alive(thread, place.from, error));
  if (!if_unsettled(place, [&] { remember(place, error); })) return repeat_outcome(thread, place);
  thread.pending_exception = error;
  return fail_stage(thread, Stage::References, place.from.name, place.entry);
}

}  // namespace

bool has_other_outcome(const Class& from, uintptr_t key) {
  return from.details->outcomes != nullptr && from.details->outcomes->contains(key);
}

Result<void> resolve_once(Thread& thread, const Resolvable& place, FunctionRef<Result<void>()> resolve,
                          FunctionRef<bool()> publish) {
  if (if_unsettled(place, [] {})) {
    if (!resolve().ok()) return settle_failure(thread, place);
    if_unsettled(place, [&] {
      if (!publish()) remember(place, nullptr);
    });
  }
  return repeat_outcome(thread, place);
}

}  // namespace kiln
