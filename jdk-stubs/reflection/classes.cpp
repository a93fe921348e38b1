// What java.lang.Class asks about a class itself. Its members are in members.cpp, and its relatives in nesting.cpp.
#include "jdk-stubs/reflection/attributes.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/mirrors.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

bool is_array(Class& klass) { return klass.is_array(); }
bool is_primitive(Class& klass) { return klass.is_primitive(); }
bool is_interface(Class& klass) { return klass.is_interface(); }
bool is_hidden(Class& klass) { return klass.is_hidden; }
bool has_instance(Class& klass, Object* object) { return is_instance(object, klass); }
bool is_assignable_from(Class& klass, Class& other) { return other.is_subtype_of(klass); }

Result<Array*> interfaces(Thread& thread, Class& klass) {
  if (!klass.is_array()) return new_class_array(thread, klass.interfaces);
  return new_class_array(thread, std::array{library_layout.cloneable_class, library_layout.serializable_class});
}

int32_t modifiers(Class& klass) { return klass.modifiers.bits; }

// The flags that the VM's access checks use.
int32_t access_flags(Class& klass) {
  return klass.file == nullptr ? modifiers(klass) : klass.access.bits & kClassFlags;
}

Result<Object*> signers(Thread& thread, Class& klass) {
  Array* kept = kMirrorSigners.get(*klass.mirror);
  if (kept == nullptr) return nullptr;
  return clone_object(thread, *kept);
}

void set_signers(Class& klass, Array* kept) {
  if (klass.file != nullptr) kMirrorSigners.set(*klass.mirror, kept);
}

Object* protection_domain(Class& klass) {
  return klass.is_array() ? protection_domain(*klass.component) : kMirrorProtectionDomain.get(*klass.mirror);
}

Result<Object*> generic_signature(Thread& thread, Class& klass) {
  return name_or_null(thread, attributes_of(klass.file).signature);
}

Result<Array*> annotations(Thread& thread, Class& klass) {
  return bytes_or_null(thread, attributes_of(klass.file).annotations);
}

Result<Array*> type_annotations(Thread& thread, Class& klass) {
  return bytes_or_null(thread, attributes_of(klass.file).type_annotations);
}

constexpr Builtin kClassBuiltins[] = {
    builtin<is_array>("isArray"),
    builtin<is_primitive>("isPrimitive"),
    builtin<is_interface>("isInterface"),
    builtin<is_hidden>("isHidden"),
    builtin<has_instance>("isInstance"),
    builtin<is_assignable_from>("isAssignableFrom"),
    builtin<superclass_of>("getSuperclass"),
    builtin<modifiers>("getModifiers"),
    builtin<name_of_class>("initClassName"),
};
const BuiltinTable kClassTable("java/lang/Class", kClassBuiltins);

constexpr Builtin kReflectionBuiltins[] = {builtin<access_flags>("getClassAccessFlags")};
const BuiltinTable kReflectionTable("jdk/internal/reflect/Reflection", kReflectionBuiltins);

}  // namespace

KILN_ENTRY(JVM_IsArrayClass, is_array)
KILN_ENTRY(JVM_IsPrimitiveClass, is_primitive)
KILN_ENTRY(JVM_IsInterface, is_interface)
KILN_ENTRY(JVM_IsHiddenClass, is_hidden)
KILN_ENTRY(JVM_InitClassName, name_of_class)
KILN_ENTRY(JVM_GetClassInterfaces, interfaces)
KILN_ENTRY(JVM_GetClassModifiers, modifiers)
KILN_ENTRY(JVM_GetClassAccessFlags, access_flags)
KILN_ENTRY(JVM_GetClassSigners, signers)
KILN_ENTRY(JVM_SetClassSigners, set_signers)
KILN_ENTRY(JVM_GetProtectionDomain, protection_domain)
KILN_ENTRY(JVM_GetClassSignature, generic_signature)
KILN_ENTRY(JVM_GetClassAnnotations, annotations)
KILN_ENTRY(JVM_GetClassTypeAnnotations, type_annotations)

}  // namespace kiln::jdk
