#include "runtime/loading/member_resolution.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/loading/access.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/constraints.h"
#include "runtime/loading/handle_linkers.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/method_selection.h"
#include "runtime/loading/violations.h"
#include "runtime/loading/wording.h"

namespace kiln {

namespace {

std::string quote(const MemberReference& method) {
  return concat("'", source_signature(method.owner->name.view(), method.name.view(), method.descriptor.view()), "'");
}

std::string describe(const Field& field) { return concat("field ", field.holder->java_name(), ".", field.name); }

std::string describe(const Method& method) { return concat("method '", method.signature(), "'"); }

Result<Class*> nest_host(Attempt attempt, Class& klass) {
  if (!attempt.is_quiet()) return nest_host_of(attempt.thread(), klass);
  if (Class* known = klass.details->nest_host) return known;
  if (klass.file != nullptr && klass.file->nest_host == PoolIndex::None) return &klass;
  return Thrown{};
}

Result<void> check_access(Attempt attempt, const MemberReference& reference, const auto& member) {
  Class& from = *reference.from;
  Class& holder = *member.holder;
  const AccessFlags access = member.access;
  const bool is_array_clone = reference.owner->is_array() && member.name == "clone";  // public, unlike Object's
  if (is_array_clone || can_access_member(from, *reference.owner, holder, access)) return {};
  if (access.is_private()) {
    const Class* own_nest = KILN_TRY(nest_host(attempt, from));
    if (own_nest == KILN_TRY(nest_host(attempt, holder))) return {};
  }
  return attempt.refuse(Error::IllegalAccessError, "class ", from.java_name(), " tried to access ",
                        access.is_abstract() ? "abstract " : "", access.is_protected() ? "protected " : "",
                        access.is_private() ? "private " : "", describe(member), " (", describe_origins(from, holder),
                        ")");
}

// A quiet attempt adds no constraint, since the instruction may never run.
Result<void> check_constraints(Attempt attempt, const MemberReference& reference, const auto& member) {
  const Class& from = *reference.from;
  const Class& holder = *member.holder;
  if (attempt.is_quiet()) {
    return is_descriptor_agreed(*from.loader, *holder.loader, member.descriptor.view()) ? Result<void>() : Thrown{};
  }
  const Symbol type = constrain_descriptor(*from.loader, *holder.loader, member.descriptor.view());
  return type ? attempt.refuse(Error::LinkageError, describe_violation(reference, member, type)) : Result<void>();
}

// No member of a class is used, or compiled into another's code, before the class is verified.
Result<void> check_use(Attempt attempt, const MemberReference& reference, const auto& member) {
  if (reference.from != nullptr) {
    KILN_TRY(check_access(attempt, reference, member));
    KILN_TRY(check_constraints(attempt, reference, member));
  }
  if (member.holder->state != ClassState::Loaded) return {};
  return attempt.is_quiet() ? Thrown{} : link_class(attempt.thread(), *member.holder);
}

Result<void> check_static(Attempt attempt, const Method& resolved, Opcode invoke) {
  if (resolved.is_static() == (invoke == Opcode::invokestatic)) return {};
  const char* expectation = invoke == Opcode::invokestatic    ? "Expected static method "
                            : invoke == Opcode::invokevirtual ? "Expecting non-static method "
                                                              : "Expected instance not static method ";
  return attempt.refuse(Error::IncompatibleClassChangeError, expectation, "'", resolved.signature(), "'");
}

bool is_direct_supertype(const Class& interface, const Class& klass) {
  return &interface == &klass || std::ranges::find(klass.interfaces, &interface) != klass.interfaces.end();
}

// super.m() starts its search at the direct superclass, whichever superclass it names.
Class& start_of_special_search(const MemberReference& reference) {
  const Class* from = reference.from;
  Class& owner = *reference.owner;
  return from != nullptr && from != &owner && !owner.is_interface() && from->is_subtype_of(owner) ? *from->super
                                                                                                  : owner;
}

// Static methods on the way are passed over. There is always a result, as the search leads past the resolved method.
Method* lookup_instance_method(Class& start, const Method& resolved) {
  for (const Class* klass = &start; klass != nullptr; klass = klass->super) {
    Method* method = klass->declared_method(resolved.name, resolved.descriptor);
    if (method != nullptr && !method->is_static()) return method;
  }
  return lookup_in_superinterfaces(start, resolved.name, resolved.descriptor);
}

Result<Method*> select_special(Attempt attempt, const MemberReference& reference, Method& resolved) {
  if (resolved.name == "<init>") return &resolved;
  const Class* from = reference.from;
  if (from != nullptr && reference.owner->is_interface() && !is_direct_supertype(*reference.owner, *from)) {
    return attempt.refuse(Error::IncompatibleClassChangeError, "Interface method reference: '", resolved.signature(),
                          "', is in an indirect superinterface of ", from->java_name());
  }
  Class& start = start_of_special_search(reference);
  Method* selected = &start == reference.owner ? &resolved : lookup_instance_method(start, resolved);
  const bool is_inherited_default = selected->holder->is_interface() && selected->holder != &start;
  if (const std::string conflict = is_inherited_default ? describe_conflict(start, *selected) : ""; !conflict.empty()) {
    return attempt.refuse(Error::IncompatibleClassChangeError, conflict);
  }
  if (selected->is_abstract()) return attempt.refuse(Error::AbstractMethodError, quote(reference));
  if (from != nullptr && selected != &resolved) KILN_TRY(check_constraints(attempt, reference, *selected));
  return selected;
}

Dispatch virtual_dispatch(const Class& owner, const Method& resolved) {
  if (resolved.holder->is_interface() && resolved.table_index >= 0) return Dispatch::Interface;
  const bool is_exact = resolved.table_index < 0 || resolved.access.is_final() || owner.access.is_final();
  return is_exact ? Dispatch::Direct : Dispatch::Virtual;
}

}  // namespace

Result<Field*> resolve_field(Attempt attempt, const MemberReference& reference) {
  Field* field = lookup_field(*reference.owner, reference.name, reference.descriptor);
  const bool is_injected = field != nullptr && field->info == nullptr;
  if (field == nullptr || is_injected) return attempt.refuse(Error::NoSuchFieldError, reference.name);
  KILN_TRY(check_use(attempt, reference, *field));
  return field;
}

Result<Method*> resolve_method(Attempt attempt, const MemberReference& reference) {
  Method* method = lookup_method(*reference.owner, reference.name, reference.descriptor);
  if (method == nullptr) return attempt.refuse(Error::NoSuchMethodError, quote(reference));
  KILN_TRY(check_use(attempt, reference, *method));
  if (method->name == "<init>" && method->holder != reference.owner) {
    return attempt.refuse(Error::NoSuchMethodError, reference.owner->java_name(), ": method '",
                          describe_without_holder(*method), "' not found");
  }
  return is_signature_polymorphic(*method) ? &specialize_linker(*method, reference.descriptor) : method;
}

Result<void> check_owner_kind(Attempt attempt, const MemberReference& reference, Opcode invoke,
                              bool expects_interface) {
  const Class& owner = *reference.owner;
  if (owner.is_interface() == expects_interface) return {};
  if (invoke == Opcode::invokestatic || invoke == Opcode::invokespecial) {
    return attempt.refuse(Error::IncompatibleClassChangeError, "Method ", quote(reference), " must be ",
                          expects_interface ? "Methodref" : "InterfaceMethodref", " constant");
  }
  return attempt.refuse(Error::IncompatibleClassChangeError, "Found ", expects_interface ? "class " : "interface ",
                        owner.java_name(), ", but ", expects_interface ? "interface" : "class", " was expected");
}

Result<ResolvedCall> choose_dispatch(Attempt attempt, const MemberReference& reference, Method& resolved,
                                     Opcode invoke) {
  KILN_TRY(check_static(attempt, resolved, invoke));
  if (invoke == Opcode::invokestatic) return ResolvedCall{&resolved, Dispatch::Static};
  if (invoke != Opcode::invokespecial) return ResolvedCall{&resolved, virtual_dispatch(*reference.owner, resolved)};
  return ResolvedCall{KILN_TRY(select_special(attempt, reference, resolved)), Dispatch::Direct};
}

Result<Field*> resolve_field(Thread& thread, const MemberReference& reference) {
  return resolve_field(Attempt(thread), reference);
}

Result<ResolvedCall> resolve_call(Thread& thread, const MemberReference& reference, Opcode invoke) {
  const Attempt attempt(thread);
  if (invoke == Opcode::invokevirtual || invoke == Opcode::invokeinterface) {
    KILN_TRY(check_owner_kind(attempt, reference, invoke, invoke == Opcode::invokeinterface));
  }
  return choose_dispatch(attempt, reference, *KILN_TRY(resolve_method(attempt, reference)), invoke);
}

}  // namespace kiln
