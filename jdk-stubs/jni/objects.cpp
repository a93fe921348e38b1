// JNI's functions for objects of any class: references, monitors and direct buffers.
#include <algorithm>

#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/values.h"
#include "runtime/threads/monitor.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kBufferClass("java/nio/Buffer");
constinit KnownField<void*> kBufferAddress(kBufferClass, "address");
constinit KnownField<int32_t> kBufferCapacity(kBufferClass, "capacity");
constinit KnownClass kDirectBuffer("sun/nio/ch/DirectBuffer");

Object* same_object(Object* object) { return object; }
bool is_same(Object* first, Object* second) { return first == second; }

jobjectRefType kind_of(JNIEnv* /*env*/, jobject reference) {
  if (reference == nullptr) return JNIInvalidRefType;
  if ((address_of(reference) & kWeakTag) != 0) return JNIWeakGlobalRefType;
  return (address_of(reference) & kGlobalTag) != 0 ? JNIGlobalRefType : JNILocalRefType;
}

jint ensure_capacity(jint capacity) { return capacity < 0 ? JNI_ERR : JNI_OK; }

jint push_frame(Thread& thread, jint capacity) {
  if (capacity >= 0) native_context(thread).locals.push_back(nullptr);
  return ensure_capacity(capacity);
}

Object* pop_frame(Thread& thread, Object* result) {
  std::vector<Object*>& locals = native_context(thread).locals;
  const auto start = std::find(locals.rbegin(), locals.rend(), nullptr);
  if (start != locals.rend()) locals.erase(std::next(start).base(), locals.end());
  return result;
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

}  // namespace

void add_object_functions(JNINativeInterface_& table) {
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

  table.MonitorEnter = Entry<enter_monitor>();
  table.MonitorExit = Entry<exit_monitor>();
  table.NewDirectByteBuffer = Entry<new_direct_buffer>();
  table.GetDirectBufferAddress = Entry<buffer_address>();
  table.GetDirectBufferCapacity = Entry<buffer_capacity>();
}

}  // namespace kiln::jdk
