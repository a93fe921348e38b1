// The Java objects that stand for the VM's own structures, and the injected fields that lead back to them.
#pragma once

#include "jdk-stubs/support/known.h"
#include "model/library_layout.h"
#include "model/loader.h"

namespace kiln::jdk {

inline Class& class_of_mirror(Object& mirror) { return *mirror.field<Class*>(library_layout.mirror_class); }

// The Loader of a java.lang.ClassLoader, which is made at first use. Null means the bootstrap loader.
Loader& loader_of(Object* class_loader);

inline constinit KnownField<Object*> kMirrorModule(kClassClass, "module");
inline constinit KnownField<Object*> kMirrorName(kClassClass, "name");  // null until someone asks for it

inline constexpr uint16_t kClassFlags = 0x7fff;  // the access flags that reflection shows

// Injected fields.
inline constinit KnownField<Object*> kMirrorProtectionDomain(kClassClass, "vmProtectionDomain");
inline constinit KnownField<Array*> kMirrorSigners(kClassClass, "vmSigners");
inline constinit KnownField<Module*> kModuleRecord(kModuleClass, "vmModule");  // set for unnamed ones by loader_of()
inline constinit KnownField<Method*> kMemberTarget(kMemberNameClass, "vmTarget");

// Unsafe and method handles reach a static field as an offset from its class's mirror, which never moves.
inline int64_t unsafe_offset(const Field& field) {
  return static_cast<int64_t>(field.offset - (field.access.is_static() ? address_of(field.holder->mirror) : 0));
}

// Class.getSuperclass()
inline Class* superclass_of(Class& klass) { return klass.is_interface() ? nullptr : klass.super; }

// Class.getName(), which is interned and kept in the mirror.
Result<Object*> name_of_class(Thread& thread, Class& klass);

// A Class[] of the mirrors.
Result<Array*> new_class_array(Thread& thread, std::span<Class* const> classes);

}  // namespace kiln::jdk
