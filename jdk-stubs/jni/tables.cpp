#include "jdk-stubs/jni/tables.h"

namespace kiln::jdk {
namespace {

JNINativeInterface_ make_table() {
  JNINativeInterface_ table{};
  table.GetVersion = [](JNIEnv* /*env*/) { return kJniVersion; };
  table.GetJavaVM = [](JNIEnv* /*env*/, JavaVM** vm) {
    *vm = java_vm();
    return JNI_OK;
  };
  add_object_functions(table);
  add_exception_functions(table);
  add_call_functions(table);
  add_member_functions(table);
  add_array_functions(table);
  add_string_functions(table);
  return table;
}

}  // namespace

const JNINativeInterface_& jni_functions() {
  static const JNINativeInterface_ kTable = make_table();
  return kTable;
}

}  // namespace kiln::jdk
