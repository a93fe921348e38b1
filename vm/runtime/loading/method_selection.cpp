#include "runtime/loading/method_selection.h"

#include <algorithm>

#include "runtime/errors.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/dispatch_tables.h"
#include "runtime/loading/member_lookup.h"
#include "runtime/loading/running_opcode.h"
#include "runtime/loading/wording.h"

namespace kiln {

namespace {

// Those that no other overrides. An interface comes after its superinterfaces, so a method can only override earlier
// ones.
Methods maximally_specific(std::span<Method* const> offered) {
  Methods methods;
  for (Method* method : offered) {
    std::erase_if(methods, [&](const Method* earlier) { return method->holder->is_subtype_of(*earlier->holder); });
    methods.push_back(method);
  }
  return methods;
}

Methods default_methods(std::span<Method* const> offered) {
  Methods methods = maximally_specific(offered);
  std::erase_if(methods, [](const Method* method) { return method->is_abstract(); });
  return methods;
}

Method* sole_default_method(std::span<Method* const> offered) {
  const Methods methods = default_methods(offered);
  return methods.size() == 1 ? methods.front() : nullptr;
}

// The oldest of the methods that share a vtable slot.
const Method& first_declaration(const Method& method) {
  Class* oldest = method.holder;
  if (oldest->is_interface() || method.table_index < 0) return method;
  const auto slot = static_cast<uint32_t>(method.table_index);
  while (oldest->super != nullptr && slot < oldest->super->vtable_length) oldest = oldest->super;
  return *oldest->vtable()[slot];
}

Thrown raise_unimplemented(Thread& thread, const Class& receiver, const Method& resolved, const Method* selected) {
  const bool tells_more = selected != nullptr && selected != &resolved;
  return raise(thread, Error::AbstractMethodError, "Receiver class ", receiver.java_name(),
               " does not define or inherit an implementation of the resolved method '",
               describe_without_holder(resolved), "' of ", kind_of(*resolved.holder), " ", resolved.holder->java_name(),
               ".", tells_more ? concat(" Selected method is 'abstract ", selected->signature(), "'.") : "");
}

}  // namespace

Methods interface_methods(const Class& klass, Symbol name, Symbol descriptor) {
  Methods methods;
  for (const Class* interface : klass.details->all_interfaces) {
    Method* method = interface->declared_method(name, descriptor);
    if (method != nullptr && is_virtual(*method)) methods.push_back(method);
  }
  return methods;
}

Method* lookup_in_superinterfaces(const Class& klass, Symbol name, Symbol descriptor) {
  const Methods offered = interface_methods(klass, name, descriptor);
  if (Method* method = sole_default_method(offered)) return method;
  return offered.empty() ? nullptr : offered.back();
}

Method* select_for_interface(const Class& receiver, std::span<Method* const> offered) {
  for (const Class* klass = &receiver; klass != nullptr; klass = klass->super) {
    Method* method = klass->declared_method(offered.front()->name, offered.front()->descriptor);
    if (method != nullptr && is_virtual(*method)) return method;
  }
  return sole_default_method(offered);
}

std::string describe_conflict(const Class& klass, const Method& declared) {
  const Methods methods = default_methods(interface_methods(klass, declared.name, declared.descriptor));
  if (methods.size() < 2) return {};
  std::string text = "Conflicting default methods:";
  for (const Method* method : methods) text += concat(" ", method->holder->name, ".", method->name);
  return text;
}

Method* select_method(Class& receiver, Method& resolved) {
  if (resolved.table_index < 0) return &resolved;
  if (!resolved.holder->is_interface()) return receiver.vtable()[resolved.table_index];
  const InterfaceEntry* entry = receiver.find_interface(*resolved.holder);
  return entry == nullptr || entry->methods == nullptr ? nullptr : entry->methods[resolved.table_index];
}

Thrown raise_selection_error(Thread& thread, Method& abstract_method, Object* receiver) {
  if (receiver == nullptr) return raise(thread, Error::AbstractMethodError, "'", abstract_method.signature(), "'");
  const Class& klass = receiver->klass();
  if (!abstract_method.holder->is_interface()) {
    return raise_unimplemented(thread, klass, first_declaration(abstract_method), &abstract_method);
  }
  const Method* selected =
      select_for_interface(klass, interface_methods(klass, abstract_method.name, abstract_method.descriptor));
  const Opcode invoke = running_opcode(thread);
  if (selected != nullptr && !selected->access.is_public() && invoke != Opcode::invokevirtual) {
    return raise(thread, Error::IllegalAccessError, "'", selected->signature(), "'");
  }
  if (selected == nullptr && invoke != Opcode::invokeinterface) {
    const std::string conflict = describe_conflict(klass, abstract_method);
    if (!conflict.empty()) return raise(thread, Error::IncompatibleClassChangeError, conflict);
  }
  const Method& declared = *abstract_method.holder->declared_method(abstract_method.name, abstract_method.descriptor);
  return raise_unimplemented(thread, klass, declared, selected);
}

}  // namespace kiln
