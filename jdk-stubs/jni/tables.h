// The Java Native Interface, as native code sees it: the function tables behind JNIEnv* and JavaVM*.
//
// Most functions are ordinary typed C++ behind an Entry (support/entry.h). A family that JNI repeats for each type is
// written once, and entered in the table through the list below. References are described in support/references.h.
#pragma once

#include <jni.h>

#define KILN_JNI_PRIMITIVES(X) X(Boolean) X(Byte) X(Char) X(Short) X(Int) X(Long) X(Float) X(Double)

namespace kiln::jdk {

inline constexpr jint kJniVersion = JNI_VERSION_10;

bool is_supported_jni_version(jint version);

const JNINativeInterface_& jni_functions();
JavaVM* java_vm();

// Each file fills in its part of the table.
void add_object_functions(JNINativeInterface_& table);
void add_exception_functions(JNINativeInterface_& table);
void add_call_functions(JNINativeInterface_& table);
void add_member_functions(JNINativeInterface_& table);
void add_array_functions(JNINativeInterface_& table);
void add_string_functions(JNINativeInterface_& table);

}  // namespace kiln::jdk
