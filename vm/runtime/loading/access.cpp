#include "runtime/loading/access.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/errors.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/modules.h"
#include "runtime/loading/resolution.h"
#include "runtime/loading/wording.h"
#include "runtime/threads/thread.h"

namespace kiln {

namespace {

bool can_access_protected(const Class& from, const Class& owner, const Class& holder, AccessFlags access) {
  if (from.is_interface() || !from.is_subtype_of(holder)) return false;
  return access.is_static() || from.is_subtype_of(owner) || owner.is_subtype_of(from);
}

bool lists_as_member(const Class& host, const Class& klass) {
  if (host.file == nullptr || host.package != klass.package) return false;
  return std::ranges::any_of(host.file->nest_members,
                             [&](PoolIndex entry) { return host.pool().text(entry) == klass.name; });
}

// A claim that fails is no error, unless the VM itself is in trouble: the class is then its own nest.
Result<Class*> validate_nest_host(Thread& thread, Class& klass) {
  if (klass.file == nullptr || klass.is_hidden || klass.file->nest_host == PoolIndex::None) return &klass;
  Result<Class*> host = resolve_class(thread, klass, klass.file->nest_host);
  if (host.ok()) return lists_as_member(*host.value(), klass) ? host.value() : &klass;
  if (is_a(*thread.pending_exception, Error::VirtualMachineError)) return Thrown{};
  thread.take_exception();
  return &klass;
}

}  // namespace

bool can_access_class(Class& from, Class& target) {
  const Class& element = target.element();
  if (element.is_primitive() || from.package == element.package || from.details->is_generated) return true;
  if (!element.access.is_public()) return false;
  const Module& reader = *from.package->module;
  const Module& owner = *element.package->module;
  return &reader == &owner || (reads(reader, owner) && is_exported(*element.package, reader));
}

Result<void> check_class_access(Thread& thread, Class& from, Class& target) {
  if (can_access_class(from, target)) return {};
  const Class& element = target.element();
  if (element.access.is_public())
    return raise(thread, Error::IllegalAccessError, describe_module_denial(from, element));
  return raise(thread, Error::IllegalAccessError, "failed to access class ", element.java_name(), " from class ",
               from.java_name(), " (", describe_origins(element, from), ")");
}

std::string describe_module_denial(const Class& from, const Class& target) {
  const Module& reader = *from.package->module;
  const Module& owner = *target.package->module;
  const std::string reason = reads(reader, owner)
                                 ? concat(describe_module(owner), " does not export ",
                                          dotted(target.package->name.view()), " to ", describe_module(reader))
                                 : concat(describe_module(reader), " does not read ", describe_module(owner));
  return concat("class ", from.java_name(), " (in ", describe_module(reader), ") cannot access class ",
                target.java_name(), " (in ", describe_module(owner), ") because ", reason);
}

bool can_access_member(const Class& from, const Class& owner, const Class& holder, AccessFlags access) {
  if (access.is_public() || &from == &holder || from.details->is_generated) return true;
  if (access.is_protected() && can_access_protected(from, owner, holder, access)) return true;
  return !access.is_private() && from.package == holder.package;
}

Result<Class*> nest_host_of(Thread& thread, Class& klass) {
  std::atomic<Class*>& host = klass.details->nest_host;
  if (host == nullptr) host = KILN_TRY(validate_nest_host(thread, klass));
  return host.load();
}

}  // namespace kiln
