// Throwing from C++: raise() leaves the exception pending on the thread, and the Thrown that it returns says so.
#pragma once

#include <optional>
#include <string_view>

#include "base/result.h"
#include "base/text.h"
#include "model/object.h"

namespace kiln {

class Thread;

// The throwables that the VM raises, all in java.lang.
// clang-format off
#define KILN_ERRORS(X) \
  X(AbstractMethodError) X(ArithmeticException) X(ArrayIndexOutOfBoundsException) X(ArrayStoreException) \
  X(BootstrapMethodError) X(ClassCastException) X(ClassCircularityError) X(ClassFormatError) \
  X(ClassNotFoundException) X(CloneNotSupportedException) X(Error) X(ExceptionInInitializerError) \
  X(IllegalAccessError) X(IllegalAccessException) X(IllegalArgumentException) X(IllegalMonitorStateException) \
  X(IllegalStateException) X(IllegalThreadStateException) X(IncompatibleClassChangeError) \
  X(IndexOutOfBoundsException) X(InstantiationError) X(InstantiationException) X(InternalError) \
  X(InterruptedException) X(LinkageError) X(NegativeArraySizeException) X(NoClassDefFoundError) X(NoSuchFieldError) \
  X(NoSuchMethodError) X(NullPointerException) X(OutOfMemoryError) X(SecurityException) X(StackOverflowError) \
  X(StringIndexOutOfBoundsException) X(UnsatisfiedLinkError) X(UnsupportedClassVersionError) \
  X(UnsupportedOperationException) X(VerifyError) X(VirtualMachineError)
// clang-format on

enum class Error {
#define KILN_DECLARE_ERROR(name) name,
  KILN_ERRORS(KILN_DECLARE_ERROR)
#undef KILN_DECLARE_ERROR
};

Thrown raise_object(Thread& thread, Object* throwable);
Thrown raise_with_cause(Thread& thread, Error error, std::optional<std::string_view> message, Object* cause);

inline Thrown raise(Thread& thread, Error error) { return raise_with_cause(thread, error, std::nullopt, nullptr); }

// raise(thread, Error::NoSuchFieldError, "no field ", name)
template <typename... Pieces>
Thrown raise(Thread& thread, Error error, const Pieces&... message) {
  return raise_with_cause(thread, error, concat(message...), nullptr);
}

// Null until the VM has raised this error.
Class* raised_class(Error error);

// Whether `throwable` is of the class `error` or of a subclass.
bool is_a(const Object& throwable, Error error);

// The failures of single instructions, in the words of `java`. Both tiers call these.
Thrown raise_null_pointer(Thread& thread);
Thrown raise_division_by_zero(Thread& thread);
Thrown raise_bad_index(Thread& thread, int32_t index, int32_t length);
Thrown raise_bad_cast(Thread& thread, Object* object, Class* target);
Thrown raise_bad_array_store(Thread& thread, Object* value);
Thrown raise_missing_interface(Thread& thread, Object* receiver, Class* interface);
Thrown raise_stack_overflow(Thread& thread);

}  // namespace kiln
