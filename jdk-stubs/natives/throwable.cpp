// The natives of Throwable, StackTraceElement and NullPointerException.
#include "base/flags.h"
#include "classfile/null_pointer_message.h"
#include "jdk-stubs/support/backtrace.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"

namespace kiln::jdk {
namespace {

Result<Object*> fill_in_stack_trace(Thread& thread, Object& throwable) {
  KILN_TRY(record_backtrace(thread, throwable));
  return &throwable;
}

Result<void> describe_frames(Thread& thread, Array& elements, Object& throwable) {
  const std::vector<TracedFrame> frames = recorded_frames(throwable);
  if (frames.size() != static_cast<size_t>(elements.length)) return raise(thread, Error::IndexOutOfBoundsException);
  for (size_t index = 0; index < frames.size(); ++index) {
    KILN_TRY(describe_frame(thread, *elements.reference_at(index), frames[index]));
  }
  return {};
}

Result<Object*> explain_null_pointer(Thread& thread, Object& exception) {
  const std::optional<TracedFrame> origin = origin_of(exception);
  if (!flags.ShowCodeDetailsInExceptionMessages || !origin || origin->method->is_native()) return nullptr;
  const Method& method = *origin->method;
  const std::optional<std::string> message =
      classfile::null_pointer_message(method.holder->pool(), *method.info, origin->bci);
  if (!message) return nullptr;
  return new_string(thread, *message);
}

constexpr Builtin kBuiltins[] = {builtin<fill_in_stack_trace>("fillInStackTrace")};
const BuiltinTable kTable("java/lang/Throwable", kBuiltins);

}  // namespace

KILN_ENTRY(JVM_FillInStackTrace, fill_in_stack_trace)
KILN_ENTRY(JVM_InitStackTraceElementArray, describe_frames)
KILN_ENTRY(JVM_GetExtendedNPEMessage, explain_null_pointer)

}  // namespace kiln::jdk
