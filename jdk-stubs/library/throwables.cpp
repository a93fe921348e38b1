// The throwables that the VM makes itself.
#include <algorithm>

#include "base/start_failure.h"
#include "base/text.h"
#include "jdk-stubs/library/class_library.h"
#include "jdk-stubs/support/backtrace.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/errors.h"
#include "runtime/execution/java_call.h"
#include "runtime/loading/initialization.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

constinit KnownField<Object*> kMessage(kThrowableClass, "detailMessage");
constinit KnownField<Object*> kCause(kThrowableClass, "cause");
constinit KnownMethod<Object*> kGetStackTrace(kThrowableClass, "getStackTrace", "()[Ljava/lang/StackTraceElement;");
constinit KnownMethod<void> kSetStackTrace(kThrowableClass, "setStackTrace", "([Ljava/lang/StackTraceElement;)V");
constinit KnownClass kOutOfMemoryError("java/lang/OutOfMemoryError");
constinit KnownClass kStackOverflowError("java/lang/StackOverflowError");
constinit KnownClass kInitializerError("java/lang/ExceptionInInitializerError");

constexpr std::string_view kHeapIsFull = "Java heap space";

// The first few errors have room for a stack trace, and are thrown once each. The last has none, and is shared.
constexpr size_t kTracedErrors = 4;
KILN_SAVED Array* spare_errors = nullptr;
KILN_SAVED std::atomic<size_t> errors_taken = 0;

}  // namespace

Result<Object*> make_throwable(Thread& thread, Class& type, std::optional<std::string_view> message, Object* cause) {
  if (spare_errors == nullptr) fail_to_start(concat(type.java_name(), ": ", message.value_or("")));
  if (!type.is_initialized()) KILN_TRY(initialize_class(thread, type));
  const std::string_view descriptor = message ? "(Ljava/lang/String;)V" : "()V";
  const auto constructor = std::ranges::find_if(
      type.methods, [&](const Method& method) { return method.name == "<init>" && method.descriptor == descriptor; });
  if (constructor == type.methods.end())
    return raise(thread, Error::NoSuchMethodError, type.java_name(), ".<init>", descriptor);

  Object* throwable = KILN_TRY(new_instance(thread, type));
  if (message) {
    KILN_TRY(call(thread, *constructor, throwable, KILN_TRY(new_string(thread, *message))));
  } else {
    KILN_TRY(call(thread, *constructor, throwable));
  }
  if (cause != nullptr) kCause.set(*throwable, cause);
  return throwable;
}

std::optional<std::string> throwable_message(Object& throwable) {
  Object* message = kMessage.get(throwable);
  return message == nullptr ? std::nullopt : std::optional(to_modified_utf8(*message));
}

Object* throwable_cause(Object& throwable) {
  Object* cause = kCause.get(throwable);
  return cause == &throwable ? nullptr : cause;
}

Result<Object*> make_stack_overflow_error(Thread& thread) {
  if (spare_errors == nullptr) fail_to_start("java.lang.StackOverflowError");
  Object* error = KILN_TRY(kStackOverflowError.allocate(thread));
  KILN_TRY(record_backtrace(thread, *error));
  return error;
}

// It holds only text, so that it keeps no class of the original's trace or causes loaded.
Result<Object*> describe_failed_initializer(Thread& thread, Object& thrown) {
  const std::optional<std::string> message = throwable_message(thrown);
  const std::string text = concat("Exception ", thrown.klass().java_name(), message ? concat(": ", *message) : "",
                                  " [in thread \"", describe_thread(*thread.java_thread).name, "\"]");
  Object* record = KILN_TRY(make_throwable(thread, *KILN_TRY(kInitializerError.load(thread)), text, nullptr));
  KILN_TRY(kSetStackTrace(thread, record, KILN_TRY(kGetStackTrace(thread, &thrown))));
  return record;
}

Object* take_out_of_memory_error(Thread& thread, std::string_view message) {
  if (spare_errors == nullptr) fail_to_start("Too small maximum heap");
  if (message != kHeapIsFull) {  // then the heap probably has room; if not, that is the error
    Result<Object*> made = make_throwable(thread, kOutOfMemoryError.loaded(), message, nullptr);
    return made.ok() ? made.value() : thread.take_exception();
  }
  const size_t index = errors_taken++;
  if (index >= kTracedErrors) return spare_errors->reference_at(kTracedErrors);
  Object* error = spare_errors->reference_at(index);
  gc::store_element(*spare_errors, index, nullptr);
  record_reserved_backtrace(thread, *error);
  return error;
}

Result<void> prepare_errors(Thread& thread) {
  KILN_TRY(kStackOverflowError.initialize(thread));
  Object* message = KILN_TRY(new_string(thread, kHeapIsFull));
  Array* errors = KILN_TRY(kObjectClass.new_array(thread, kTracedErrors + 1));
  for (size_t index = 0; index <= kTracedErrors; ++index) {
    Object* error = KILN_TRY(kOutOfMemoryError.allocate(thread));
    kMessage.set(*error, message);
    if (index < kTracedErrors) KILN_TRY(reserve_backtrace(thread, *error));
    gc::store_element(*errors, index, error);
  }
  KILN_TRY(keep_alive(thread, kOutOfMemoryError.loaded(), errors));
  spare_errors = errors;
  return {};
}

}  // namespace kiln::jdk
