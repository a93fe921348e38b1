// Between the VM's methods and fields and the objects of java.lang.reflect that describe them.
//
// Such an object names its member by the declaring class and a `slot`, which here is the member's index in that class.
// Annotations are handed over as the bytes of their attributes; the library parses them when someone asks.
#pragma once

#include <vector>

#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln::jdk {

inline bool is_constructor(const Method& method) { return method.name == "<init>"; }

// A Constructor for an initialiser, and a Method for any other method.
Result<Object*> reflect_method(Thread& thread, Method& method);
Result<Object*> reflect_field(Thread& thread, Field& field);

Method& method_of_reflected(Object& executable);
Field& field_of_reflected(Object& field);
bool is_reflected_field(const Object& member);

// The classes that a Method or Constructor has resolved for its parameters.
Array& reflected_parameter_types(Object& executable);

// The flags that the JVMS defines for the kind of member; a class file may set others, which mean nothing.
inline int32_t modifiers_of(const Method& method) {
  return (method.info != nullptr ? method.info->access : method.access).bits & 0x1dff;
}
inline int32_t modifiers_of(const Field& field) { return field.access.bits & 0x50df; }

// Whether the field is final, and stays so even for reflection with setAccessible(true).
bool is_unmodifiable(const Field& field);
bool is_record(Class& klass);

struct MethodTypes {
  std::vector<Class*> parameters;
  Class* result = nullptr;
};

// Loads the classes of a method descriptor, as class `from` sees them.
Result<MethodTypes> resolve_method_types(Thread& thread, Class& from, Symbol descriptor);

}  // namespace kiln::jdk
