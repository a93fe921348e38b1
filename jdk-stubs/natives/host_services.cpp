// Plain C services that the JDK's native libraries borrow from the VM: shared libraries, mutexes and printf.
#include <dlfcn.h>

#include <cstdarg>
#include <cstdio>
#include <mutex>

#include "jdk-stubs/support/entry.h"

namespace kiln::jdk {

extern "C" {

JNIEXPORT void* JVM_LoadLibrary(const char* path, jboolean must_exist) {
  void* handle = dlopen(path, RTLD_LAZY);
  if (handle == nullptr && must_exist != JNI_FALSE) {
    const std::string reason = dlerror();
    static_cast<void>(raise(InVm().thread, Error::UnsatisfiedLinkError, path, ": ", reason));
  }
  return handle;
}

JNIEXPORT void JVM_UnloadLibrary(void* handle) { dlclose(handle); }
JNIEXPORT void* JVM_FindLibraryEntry(void* handle, const char* name) { return dlsym(handle, name); }
JNIEXPORT char* JVM_NativePath(char* path) { return path; }

// Their users are in native code, so waiting for one delays no safepoint.
JNIEXPORT std::recursive_mutex* JVM_RawMonitorCreate() { return new std::recursive_mutex; }
JNIEXPORT void JVM_RawMonitorDestroy(std::recursive_mutex* mutex) { delete mutex; }
JNIEXPORT void JVM_RawMonitorExit(std::recursive_mutex* mutex) { mutex->unlock(); }
JNIEXPORT jint JVM_RawMonitorEnter(std::recursive_mutex* mutex) {
  mutex->lock();
  return JNI_OK;
}

// Unlike vsnprintf(), it fails if the text does not fit.
JNIEXPORT int jio_vsnprintf(char* buffer, size_t size, const char* pattern, va_list values) {
  const int length = std::vsnprintf(buffer, size, pattern, values);
  return static_cast<size_t>(length) < size ? length : -1;
}

JNIEXPORT int jio_vfprintf(FILE* file, const char* pattern, va_list values) {
  return std::vfprintf(file, pattern, values);
}

JNIEXPORT int jio_snprintf(char* buffer, size_t size, const char* pattern, ...) {
  va_list values;
  va_start(values, pattern);
  const int length = jio_vsnprintf(buffer, size, pattern, values);
  va_end(values);
  return length;
}

JNIEXPORT int jio_fprintf(FILE* file, const char* pattern, ...) {
  va_list values;
  va_start(values, pattern);
  const int length = jio_vfprintf(file, pattern, values);
  va_end(values);
  return length;
}
}

}  // namespace kiln::jdk
