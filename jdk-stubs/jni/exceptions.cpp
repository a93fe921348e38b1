// JNI's functions for exceptions.
#include <cstdio>
#include <cstdlib>

#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/library.h"

namespace kiln::jdk {
namespace {

constinit KnownMethod<void> kPrintStackTrace(kThrowableClass, "printStackTrace", "()V");

Thrown throw_object(Thread& thread, Object& throwable) { return raise_object(thread, &throwable); }

Thrown throw_new(Thread& thread, Class& type, const char* message) {
  const auto text = message == nullptr ? std::nullopt : std::optional<std::string_view>(message);
  return raise_object(thread, KILN_TRY(library->new_throwable(thread, type, text, nullptr)));
}

// Only its own thread writes the pending exception, so it may be tested outside the VM.
jboolean has_exception(JNIEnv* /*env*/) {
  return Thread::current()->pending_exception != nullptr ? JNI_TRUE : JNI_FALSE;
}

jthrowable current_exception(JNIEnv* env) {
  if (has_exception(env) == JNI_FALSE) return nullptr;
  const InVm scope;
  return static_cast<jthrowable>(new_local(scope.thread, scope.earlier_exception));
}

void clear_exception(JNIEnv* /*env*/) {
  InVm scope;
  scope.earlier_exception = nullptr;
}

void describe_exception(JNIEnv* /*env*/) {
  InVm scope;
  Object* exception = std::exchange(scope.earlier_exception, nullptr);
  if (exception == nullptr) return;
  std::fprintf(stderr, "Exception in thread \"%s\" ", describe_thread(*scope.thread.java_thread).name.c_str());
  if (!kPrintStackTrace(scope.thread, exception).ok()) scope.thread.take_exception();
}

void fatal_error(JNIEnv* /*env*/, const char* message) {
  std::printf("FATAL ERROR in native method: %s\n", message);
  std::fflush(stdout);
  std::abort();
}

}  // namespace

void add_exception_functions(JNINativeInterface_& table) {
  table.Throw = Entry<throw_object>();
  table.ThrowNew = Entry<throw_new>();
  table.ExceptionCheck = has_exception;
  table.ExceptionOccurred = current_exception;
  table.ExceptionClear = clear_exception;
  table.ExceptionDescribe = describe_exception;
  table.FatalError = fatal_error;
}

}  // namespace kiln::jdk
