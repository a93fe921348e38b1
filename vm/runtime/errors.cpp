#include "runtime/errors.h"

#include "base/start_failure.h"
#include "model/library_layout.h"
#include "runtime/library.h"
#include "runtime/loading/access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/running_opcode.h"
#include "runtime/threads/thread.h"

namespace kiln {

namespace {

constexpr std::string_view kClassNames[] = {
#define KILN_NAME_ERROR(name) std::string_view("java/lang/" #name),
    KILN_ERRORS(KILN_NAME_ERROR)
#undef KILN_NAME_ERROR
};

KILN_SAVED std::array<std::atomic<Class*>, std::size(kClassNames)> raised_classes{};

// Constructing a throwable runs Java code, which may raise another. This many in a row mean that none can be made.
constexpr int kMostNestedErrors = 8;
thread_local int nested_errors = 0;

std::string_view class_name_of(Error error) { return kClassNames[static_cast<size_t>(error)]; }

bool can_construct_throwables() {
  const Class* string_class = library_layout.string_class;
  return string_class != nullptr && string_class->is_initialized() && nested_errors < kMostNestedErrors;
}

[[noreturn]] void end_vm(Error error, std::optional<std::string_view> message) {
  const std::string_view name = class_name_of(error).substr(std::string_view("java/lang/").size());
  fail_to_start(concat("java.lang.", name, message ? ": " : "", message.value_or("")));
}

Result<Object*> construct(Thread& thread, Error error, std::optional<std::string_view> message, Object* cause) {
  Class* type = raised_class(error);
  if (type == nullptr) {
    type = KILN_TRY(require_class(thread, bootstrap_loader(), Symbol::intern(class_name_of(error))));
    raised_classes[static_cast<size_t>(error)] = type;
  }
  return library->new_throwable(thread, *type, message, cause);
}

}  // namespace

Thrown raise_object(Thread& thread, Object* throwable) {
  thread.pending_exception = throwable;
  return {};
}

Thrown raise_with_cause(Thread& thread, Error error, std::optional<std::string_view> message, Object* cause) {
  if (!can_construct_throwables()) end_vm(error, message);
  thread.pending_exception = nullptr;
  ++nested_errors;
  Result<Object*> throwable = construct(thread, error, message, cause);
  --nested_errors;
  return throwable.ok() ? raise_object(thread, throwable.value()) : Thrown{};
}

Class* raised_class(Error error) { return raised_classes[static_cast<size_t>(error)]; }

bool is_a(const Object& throwable, Error error) {
  for (const Class* type = &throwable.klass(); type != nullptr; type = type->super) {
    if (type->name == class_name_of(error)) return true;  // only the JDK may define classes in java.lang
  }
  return false;
}

// The library asks for the helpful message only if someone reads it (classfile/null_pointer_message.h).
Thrown raise_null_pointer(Thread& thread) { return raise(thread, Error::NullPointerException); }

Thrown raise_division_by_zero(Thread& thread) { return raise(thread, Error::ArithmeticException, "/ by zero"); }

Thrown raise_bad_index(Thread& thread, int32_t index, int32_t length) {
  return raise(thread, Error::ArrayIndexOutOfBoundsException, "Index ", index, " out of bounds for length ", length);
}

Thrown raise_bad_cast(Thread& thread, Object* object, Class* target) {
  const Class& actual = object->klass();
  return raise(thread, Error::ClassCastException, "class ", actual.java_name(), " cannot be cast to class ",
               target->java_name(), " (", describe_origins(actual, *target), ")");
}

Thrown raise_bad_array_store(Thread& thread, Object* value) {
  return raise(thread, Error::ArrayStoreException, value->klass().java_name());
}

Thrown raise_missing_interface(Thread& thread, Object* receiver, Class* interface) {
  if (running_opcode(thread) == Opcode::invokespecial) {
    return raise(thread, Error::IllegalAccessError, "Receiver class ", receiver->klass().java_name(),
                 " must be the current class or a subtype of interface ", interface->java_name());
  }
  return raise(thread, Error::IncompatibleClassChangeError, "Class ", receiver->klass().java_name(),
               " does not implement the requested interface ", interface->java_name());
}

Thrown raise_stack_overflow(Thread& thread) {
  return raise_object(thread, KILN_TRY(library->new_stack_overflow_error(thread)));
}

}  // namespace kiln
