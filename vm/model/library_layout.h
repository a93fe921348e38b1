#pragma once

#include <cstdint>

namespace kiln {

struct Class;

// The few classes and fields of the class library that generated code and the collector reach directly.
// jdk-stubs fills this in while it boots, so the VM itself knows no private name of the JDK.
struct LibraryLayout {
  Class* object_class = nullptr;
  Class* class_class = nullptr;
  Class* string_class = nullptr;
  Class* throwable_class = nullptr;
  Class* cloneable_class = nullptr;
  Class* serializable_class = nullptr;

  // Offsets of references, except where a C++ pointer is named.
  uint32_t mirror_class = 0;       // java.lang.Class: its Class*
  uint32_t mirror_keep_alive = 0;  // java.lang.Class: the objects that the class's metadata points at
  uint32_t reference_referent = 0;
  uint32_t reference_next = 0;
  uint32_t reference_discovered = 0;  // links the references that wait for the library's handler thread
  uint32_t handle_form = 0;           // from a MethodHandle to its LambdaForm,
  uint32_t form_entry = 0;            // from there to a MemberName,
  uint32_t member_target = 0;         // and from there to its Method*
  uint32_t call_site_target = 0;      // java.lang.invoke.CallSite
};

extern LibraryLayout library_layout;

}  // namespace kiln
