// Finding the code of a native method (JVMS 5.6): a builtin; else what RegisterNatives gave it; else the function with
// its JNI name, in libjava.so or in a library that its class's loader has loaded.
#pragma once

#include "base/result.h"
#include "jdk-stubs/jni/call_out.h"
#include "model/method.h"

namespace kiln::jdk {

// Addresses in shared libraries belong to one process, so methods hold only an index. Index 0 stays null.
// No function is ever freed, since another thread may be in it.
inline constexpr size_t kMostJniMethods = 1 << 18;
inline constinit std::array<std::atomic<JniFunction*>, kMostJniMethods> bound_functions{};

// Opens the JDK's libjava.so, which the bootstrap loader has from the start.
Result<void, std::string> open_java_library(const std::string& java_home);
void* java_library_function(const char* name);  // null if there is none

Result<NativeFunction> bind_native_method(Thread& thread, Method& method);

// Null makes the next call search by name again.
Result<void> set_jni_function(Thread& thread, Method& method, void* function);
Result<const JniFunction*> jni_function_of(Thread& thread, Method& method);

}  // namespace kiln::jdk
