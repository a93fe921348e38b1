// A class's relatives: inner and outer classes (JVMS 4.7.6, 4.7.7), its nest (4.7.28, 4.7.29) and the subclasses that
// it permits (4.7.31). Each side of such a relation is a claim in one class file, so the other side is asked too.
#include "jdk-stubs/reflection/attributes.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/loading/access.h"
#include "runtime/loading/resolution.h"

namespace kiln::jdk {
namespace {

using classfile::InnerClass;

std::span<const InnerClass> inner_classes(const Class& klass) {
  return klass.file == nullptr ? std::span<const InnerClass>() : klass.file->inner_classes;
}

// Whether the pool entry of `from` means `target`. Names are compared first, so that nothing else gets loaded.
Result<bool> refers_to(Thread& thread, Class& from, PoolIndex index, Class& target) {
  if (index == PoolIndex::None || from.pool().text(index) != target.name) return false;
  return KILN_TRY(resolve_class(thread, from, index)) == &target;
}

// The entry in the InnerClasses of `from` that describes `inner`, or null.
Result<const InnerClass*> find_entry(Thread& thread, Class& from, Class& inner) {
  for (const InnerClass& entry : inner_classes(from)) {
    if (KILN_TRY(refers_to(thread, from, entry.inner, inner))) return &entry;
  }
  return nullptr;
}

Result<void> check_agreement(Thread& thread, Class& outer, Class& inner, bool is_member) {
  if (const InnerClass* entry = KILN_TRY(find_entry(thread, outer, inner))) {
    if (is_member ? KILN_TRY(refers_to(thread, outer, entry->outer, outer)) : entry->outer == PoolIndex::None)
      return {};
  }
  return raise(thread, Error::IncompatibleClassChangeError, outer.java_name(), " and ", inner.java_name(),
               " disagree on InnerClasses attribute");
}

Result<Array*> declared_classes(Thread& thread, Class& klass) {
  std::vector<Class*> members;
  for (const InnerClass& entry : inner_classes(klass)) {
    if (!KILN_TRY(refers_to(thread, klass, entry.outer, klass))) continue;
    members.push_back(KILN_TRY(resolve_class(thread, klass, entry.inner)));
  }
  return new_class_array(thread, members);
}

Result<Class*> declaring_class(Thread& thread, Class& klass) {
  const InnerClass* entry = KILN_TRY(find_entry(thread, klass, klass));
  if (entry == nullptr) return nullptr;
  const bool is_member = entry->outer != PoolIndex::None;
  const PoolIndex index = is_member ? entry->outer : klass.file->enclosing_class;
  if (index == PoolIndex::None) return nullptr;
  Class* outer = KILN_TRY(resolve_class(thread, klass, index));
  KILN_TRY(check_agreement(thread, *outer, klass, is_member));
  return is_member ? outer : nullptr;
}

Result<Object*> simple_binary_name(Thread& thread, Class& klass) {
  const InnerClass* entry = KILN_TRY(find_entry(thread, klass, klass));
  return name_or_null(thread, entry == nullptr ? Symbol() : entry->simple_name);
}

// The enclosing class, and the name and descriptor of the enclosing method if there is one.
Result<Array*> enclosing_method(Thread& thread, Class& klass) {
  if (klass.file == nullptr || klass.file->enclosing_class == PoolIndex::None) return nullptr;
  const PoolIndex index = klass.file->enclosing_method;
  const auto method = index == PoolIndex::None ? classfile::NameAndType() : klass.pool().name_and_type(index);
  const std::array parts{KILN_TRY(resolve_class(thread, klass, klass.file->enclosing_class))->mirror,
                         KILN_TRY(name_or_null(thread, method.name)),
                         KILN_TRY(name_or_null(thread, method.descriptor))};
  return new_object_array(thread, *library_layout.object_class, parts);
}

// Resolves a list of relatives. Those that cannot be found are left out, unless the VM itself is in trouble.
Result<std::vector<Class*>> resolve_relatives(Thread& thread, Class& klass, std::span<const PoolIndex> indices) {
  std::vector<Class*> relatives;
  for (const PoolIndex index : indices) {
    Result<Class*> relative = resolve_class(thread, klass, index);
    if (relative.ok()) {
      if (!relative.value()->is_array()) relatives.push_back(relative.value());
    } else if (is_a(*thread.pending_exception, Error::VirtualMachineError)) {
      return Thrown();
    } else {
      thread.take_exception();
    }
  }
  return relatives;
}

Result<Array*> nest_members(Thread& thread, Class& klass) {
  Class& host = *KILN_TRY(nest_host_of(thread, klass));
  std::vector<Class*> members{&host};
  for (Class* member : KILN_TRY(resolve_relatives(thread, host, host.file->nest_members))) {
    if (KILN_TRY(nest_host_of(thread, *member)) == &host) members.push_back(member);
  }
  return new_class_array(thread, members);
}

Result<bool> are_nest_mates(Thread& thread, Class& first, Class& second) {
  if (first.file == nullptr || second.file == nullptr) return &first == &second;
  return KILN_TRY(nest_host_of(thread, first)) == KILN_TRY(nest_host_of(thread, second));
}

Result<Array*> permitted_subclasses(Thread& thread, Class& klass) {
  if (klass.file == nullptr || !klass.file->permitted_subclasses) return nullptr;
  return new_class_array(thread, KILN_TRY(resolve_relatives(thread, klass, *klass.file->permitted_subclasses)));
}

}  // namespace

KILN_ENTRY(JVM_GetDeclaredClasses, declared_classes)
KILN_ENTRY(JVM_GetDeclaringClass, declaring_class)
KILN_ENTRY(JVM_GetSimpleBinaryName, simple_binary_name)
KILN_ENTRY(JVM_GetEnclosingMethodInfo, enclosing_method)
KILN_ENTRY(JVM_GetNestHost, nest_host_of)
KILN_ENTRY(JVM_GetNestMembers, nest_members)
KILN_ENTRY(JVM_AreNestMates, are_nest_mates)
KILN_ENTRY(JVM_GetPermittedSubclasses, permitted_subclasses)

}  // namespace kiln::jdk
