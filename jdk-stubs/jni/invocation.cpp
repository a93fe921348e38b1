// JNI's invocation interface: how threads that native code started join the VM and leave it.
#include <algorithm>

#include "base/text.h"
#include "jdk-stubs/jni/tables.h"
#include "jdk-stubs/support/known.h"
#include "jdk-stubs/support/references.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

constinit KnownMethod<int32_t> kNextThreadNumber(kThreadClass, "nextThreadNum", "()I");

jint get_env(JavaVM* /*vm*/, void** env, jint version) {
  *env = nullptr;
  Thread* thread = Thread::current();
  if (thread == nullptr) return JNI_EDETACHED;
  if (!is_supported_jni_version(version)) return JNI_EVERSION;  // the versions of JVMTI among them
  *env = &native_context(*thread).env;
  return JNI_OK;
}

Result<void> adopt(Thread& thread, const JavaVMAttachArgs* wishes) {
  Object* group = wishes == nullptr ? nullptr : object_of(wishes->group);
  if (wishes != nullptr && wishes->name != nullptr) return adopt_thread(thread, wishes->name, group);
  return adopt_thread(thread, concat("Thread-", KILN_TRY(kNextThreadNumber(thread))), group);
}

void leave(Thread& thread) {
  for (Object* lock : std::exchange(native_context(thread).locks, {})) static_cast<void>(monitor_exit(thread, *lock));
  end_java_thread(thread);
  ThreadList::detach(thread);
}

template <bool kDaemon>
jint attach(JavaVM* vm, void** env, void* arguments) {
  if (Thread::current() == nullptr) {
    const auto* wishes = static_cast<const JavaVMAttachArgs*>(arguments);
    Thread& thread = ThreadList::attach(kDaemon);
    native_context(thread);
    if (!adopt(thread, wishes != nullptr && is_supported_jni_version(wishes->version) ? wishes : nullptr).ok()) {
      thread.take_exception();
      leave(thread);
      return JNI_ERR;
    }
    thread.enter_native();
  }
  return get_env(vm, env, kJniVersion);
}

jint detach(JavaVM* /*vm*/) {
  Thread* thread = Thread::current();
  if (thread == nullptr) return JNI_OK;
  if (thread->exit_frame != nullptr) return JNI_ERR;  // Java frames lie below
  thread->leave_native();
  leave(*thread);
  return JNI_OK;
}

constexpr JNIInvokeInterface_ kInvocationTable = {
    .DestroyJavaVM = [](JavaVM* /*vm*/) { return JNI_ERR; },  // the VM belongs to the launcher
    .AttachCurrentThread = attach<false>,
    .DetachCurrentThread = detach,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach<true>,
};

constinit JavaVM the_vm{&kInvocationTable};

}  // namespace

bool is_supported_jni_version(jint version) {
  constexpr std::array kVersions{JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                                 JNI_VERSION_1_8, JNI_VERSION_9,   JNI_VERSION_10};
  return std::ranges::find(kVersions, version) != kVersions.end();
}

JavaVM* java_vm() { return &the_vm; }

}  // namespace kiln::jdk

extern "C" {

JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM** vms, jsize capacity, jsize* count) {
  if (capacity > 0) *vms = kiln::jdk::java_vm();
  if (count != nullptr) *count = 1;
  return JNI_OK;
}

JNIEXPORT jint JNI_CreateJavaVM(JavaVM** /*vm*/, void** /*env*/, void* /*arguments*/) { return JNI_EEXIST; }

JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void* arguments) {
  return kiln::jdk::is_supported_jni_version(static_cast<JavaVMInitArgs*>(arguments)->version) ? JNI_OK : JNI_EVERSION;
}

JNIEXPORT jboolean JVM_IsSupportedJNIVersion(jint version) {
  return kiln::jdk::is_supported_jni_version(version) ? JNI_TRUE : JNI_FALSE;
}
}
