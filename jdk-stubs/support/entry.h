// Entry points: C++ functions that the JDK's native libraries call with a JNIEnv* first.
//
//   Result<Class*> get_nest_host(Thread& thread, Class& klass) { ... }
//   KILN_ENTRY(JVM_GetNestHost, get_nest_host)  // in namespace kiln::jdk, outside any unnamed namespace
//
// The parameters are those after the JNIEnv*; those at the end may be left out. marshal.h lists their types. The thread
// runs while the function does. A reference comes back as a local one; a failure as zero, with the exception pending.
#pragma once

#include <jni.h>

#include "jdk-stubs/support/marshal.h"
#include "jdk-stubs/support/references.h"

namespace kiln::jdk {

// Makes the current thread, which is in native code, run for a scope. An exception that is already pending is set
// aside meanwhile, and comes back unless another is raised.
class InVm {
 public:
  InVm();
  InVm(const InVm&) = delete;
  InVm& operator=(const InVm&) = delete;
  ~InVm();

  Thread& thread;
  Object* earlier_exception;
};

// The reverse: for a scope, a running thread counts as being in native code. Its C++ locals keep nothing alive.
class InNative {
 public:
  explicit InNative(Thread& thread) : thread_(thread) { thread.enter_native(); }
  InNative(const InNative&) = delete;
  InNative& operator=(const InNative&) = delete;
  ~InNative() { thread_.leave_native(); }

 private:
  Thread& thread_;
};

template <auto kFunction, size_t kWords>
Slot enter(const std::array<Slot, kWords>& words) {
  using Signature = marshal::SignatureOf<kFunction>;
  static_assert(Signature::kCount <= kWords);
  const InVm scope;
  const auto value_at = [&](size_t index) {
    return Signature::kIsReference[index] ? to_slot(object_of(from_slot<jobject>(words[index]))) : words[index];
  };
  const Slot result = Signature::template apply<kFunction>(scope.thread, value_at).value_or(0);
  return Signature::kReturnsReference ? to_slot(new_local(scope.thread, from_slot<Object*>(result))) : result;
}

// A C function that calls kFunction, for tables of function pointers: table.GetName = Entry<get_name>().
template <auto kFunction>
struct Entry {
  template <typename Return, typename... Parameters>
  using Pointer = Return (*)(JNIEnv*, Parameters...);

  template <typename Return, typename... Parameters>
  constexpr operator Pointer<Return, Parameters...>() const {
    return [](JNIEnv* /*env*/, Parameters... parameters) -> Return {
      [[maybe_unused]] const Slot result =
          enter<kFunction>(std::array<Slot, sizeof...(Parameters)>{to_slot(parameters)...});
      if constexpr (!std::is_void_v<Return>) return from_slot<Return>(result);
    };
  }
};

}  // namespace kiln::jdk

// No JVM_* function takes or returns a float or double, so one C signature fits them all. Unused words are never read.
#define KILN_DEFINE_ENTRY(name, function, ...)                                                                   \
  extern "C" JNIEXPORT Slot name(JNIEnv*, [[maybe_unused]] Slot w0, Slot w1, Slot w2, Slot w3, Slot w4, Slot w5, \
                                 Slot w6, Slot w7, Slot w8) {                                                    \
    return enter<function>(std::array{__VA_ARGS__});                                                             \
  }

#define KILN_ENTRY(name, ...) KILN_DEFINE_ENTRY(name, (__VA_ARGS__), w0, w1, w2, w3, w4, w5, w6, w7, w8)
// For an entry point that is itself a static native method: the jclass after the JNIEnv* is dropped.
#define KILN_STATIC_ENTRY(name, ...) KILN_DEFINE_ENTRY(name, (__VA_ARGS__), w1, w2, w3, w4, w5, w6, w7, w8)
