// JNI's functions for references, exceptions, monitors and direct buffers, and the table that holds all functions.
#include "jdk-stubs/jni/objects.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/library.h"
#include "runtime/loading/initialization.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/monitor.h"

namespace kiln::jdk {
namespace {

constinit KnownMethod<void> kPrintStackTrace(kThrowableClass, "printStackTrace", "()V");
constinit KnownClass kBufferClass("java/nio/Buffer");
constinit KnownField<void*> kBufferAddress(kBufferClass, "address");
constinit KnownField<int32_t> kBufferCapacity(kBufferClass, "capacity");
constinit KnownClass kDirectBuffer("sun/nio/ch/DirectBuffer");
constinit KnownClass kDirectByteBuffer("java/nio/DirectByteBuffer");
constinit KnownConstructor kNewDirectBuffer(kDirectByteBuffer, "(JI)V");

Object* same_object(Object* object) { return object; }
bool is_same(Object* first, Object* second) { return first == second; }

jobjectRefType kind_of(JNIEnv* /*env*/, jobject reference) {
  if (reference == nullptr) return JNIInvalidRefType;
  if ((address_of(reference) & kWeakTag) != 0) return JNIWeakGlobalRefType;
  return (address_of(reference) & kGlobalTag) != 0 ? JNIGlobalRefType : JNILocalRefType;
}

jint ensure_capacity(jint capacity) { return capacity < 0 ? JNI_ERR : JNI_OK; }

jint push_frame(Thread& thread, jint capacity) {
  NativeContext& context = native_context(thread);
  if (capacity >= 0) context.frames.push_back(context.locals.size());
  return ensure_capacity(capacity);
}

Object* pop_frame(Thread& thread, Object* result) {
  NativeContext& context = native_context(thread);
  if (context.frames.empty()) return result;
  context.locals.resize(context.frames.back());
  context.frames.pop_back();
  return result;
}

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

void enter_monitor(Thread& thread, Object& object) {
  monitor_enter(thread, object);
  native_context(thread).locks.push_back(&object);
}

jint exit_monitor(Thread& thread, Object& object) {
  std::vector<Object*>& locks = native_context(thread).locks;
  if (const auto found = std::ranges::find(locks, &object); found != locks.end()) locks.erase(found);
  return monitor_exit(thread, object).ok() ? JNI_OK : JNI_ERR;
}

void* buffer_address(Object* buffer) {
  return kDirectBuffer.is_instance(buffer) ? kBufferAddress.get(*buffer) : nullptr;
}
int64_t buffer_capacity(Object* buffer) {
  return kDirectBuffer.is_instance(buffer) ? kBufferCapacity.get(*buffer) : -1;
}

JNINativeInterface_ make_table() {
  JNINativeInterface_ table{};
  table.GetVersion = [](JNIEnv* /*env*/) { return kJniVersion; };
  table.GetJavaVM = [](JNIEnv* /*env*/, JavaVM** vm) {
    *vm = java_vm();
    return JNI_OK;
  };
  table.AllocObject = Entry<allocate_instance>();

  table.NewLocalRef = Entry<same_object>();
  table.DeleteLocalRef = Entry<delete_local>();
  table.NewGlobalRef = Entry<new_global>();
  table.DeleteGlobalRef = Entry<delete_global>();
  table.NewWeakGlobalRef = Entry<new_weak>();
  table.DeleteWeakGlobalRef = Entry<delete_weak>();
  table.IsSameObject = Entry<is_same>();
  table.GetObjectRefType = kind_of;
  table.EnsureLocalCapacity = Entry<ensure_capacity>();
  table.PushLocalFrame = Entry<push_frame>();
  table.PopLocalFrame = Entry<pop_frame>();

  table.Throw = Entry<throw_object>();
  table.ThrowNew = Entry<throw_new>();
  table.ExceptionCheck = has_exception;
  table.ExceptionOccurred = current_exception;
  table.ExceptionClear = clear_exception;
  table.ExceptionDescribe = describe_exception;
  table.FatalError = fatal_error;

  table.MonitorEnter = Entry<enter_monitor>();
  table.MonitorExit = Entry<exit_monitor>();
  table.NewDirectByteBuffer = Entry<new_direct_buffer>();
  table.GetDirectBufferAddress = Entry<buffer_address>();
  table.GetDirectBufferCapacity = Entry<buffer_capacity>();

  add_call_functions(table);
  add_member_functions(table);
  add_array_functions(table);
  add_string_functions(table);
  return table;
}

}  // namespace

Result<Object*> allocate_instance(Thread& thread, Class& klass) {
  if (klass.file == nullptr || klass.is_interface() || klass.access.is_abstract()) {
    return raise(thread, Error::InstantiationException, klass.java_name());
  }
  if (&klass == library_layout.class_class) return raise(thread, Error::IllegalAccessException, klass.java_name());
  if (!klass.is_initialized()) KILN_TRY(initialize_class(thread, klass));
  return new_instance(thread, klass);
}

Result<Object*> new_direct_buffer(Thread& thread, void* address, int64_t capacity) {
  return kNewDirectBuffer(thread, address, static_cast<int32_t>(capacity));
}

const JNINativeInterface_& jni_functions() {
  static const JNINativeInterface_ kTable = make_table();
  return kTable;
}

}  // namespace kiln::jdk
