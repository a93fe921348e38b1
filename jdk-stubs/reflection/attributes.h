// The optional attributes of classes and members, in the form that the library takes them.
#pragma once

#include "classfile/class_file.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/values.h"

namespace kiln::jdk {

// `info` is a ClassFile, FieldInfo, MethodInfo or RecordComponent, or null.
template <typename Info>
const classfile::Reflected& attributes_of(const Info* info) {
  static constexpr classfile::Reflected kNone;
  return info != nullptr && info->reflected != nullptr ? *info->reflected : kNone;
}

inline Result<Array*> bytes_or_null(Thread& thread, Bytes bytes) {
  if (bytes.empty()) return nullptr;
  return new_byte_array(thread, bytes);
}

// The library compares names by identity, so they are interned.
inline Result<Object*> name_or_null(Thread& thread, Symbol name) {
  if (!name) return nullptr;
  return intern(thread, name.view());
}

}  // namespace kiln::jdk
