// Stage 4 for the instructions that use a member or make an instance: from a pool entry to what the instruction needs.
//
// A member that fails to resolve leaves no record. Its class does, and the rest of the checks give the same result
// every time.
#include "base/events.h"
#include "classfile/instruction.h"
#include "runtime/library.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_resolution.h"
#include "runtime/loading/members.h"
#include "runtime/loading/outcomes.h"
#include "runtime/loading/resolution.h"
#include "runtime/loading/stages.h"
#include "runtime/memory/allocation.h"

namespace kiln {

namespace {

using classfile::ConstantPool;

Result<MemberReference> read_reference(Attempt attempt, Class& from, PoolIndex index) {
  const PoolIndex class_entry = from.pool().member_class(index);
  Class* owner = attempt.is_quiet() ? try_resolve_class(from, class_entry)
                                    : KILN_TRY(resolve_class(attempt.thread(), from, class_entry));
  if (owner == nullptr) return Thrown{};
  const auto [name, descriptor] = from.pool().member(index);
  return MemberReference{&from, owner, name, descriptor};
}

template <typename Member>
Result<Member*> resolve_member(Attempt attempt, const MemberReference& reference, PoolIndex index,
                               Result<Member*> (*resolve)(Attempt, const MemberReference&)) {
  Class& from = *reference.from;
  if (auto* known = from.resolved<Member>(index)) return known;
  Member* member = KILN_TRY(resolve(attempt, reference));
  from.resolved_entries[ConstantPool::at(index)].store(member, std::memory_order_release);
  emit([&] { return ReferenceResolved{from, index, *member->holder, member->name}; });
  return member;
}

// Tells the logs of a failure that is the member's own.
template <typename T>
Result<T> reported(Attempt attempt, const MemberReference& reference, PoolIndex index, Result<T> result) {
  if (result.ok() || attempt.is_quiet()) return result;
  return fail_stage(attempt.thread(), Stage::References, reference.from->name, index);
}

Result<void> check_final_store(Attempt attempt, const Method& from, const MemberReference& reference,
                               const Field& field) {
  const bool is_static = field.access.is_static();
  const char* initializer = is_static ? "<clinit>" : "<init>";
  const auto refuse = [&](const auto&... culprit) {
    return attempt.refuse(Error::IllegalAccessError, "Update to ", is_static ? "static" : "non-static", " final field ",
                          reference.owner->java_name(), ".", field.name, " attempted from a different ", culprit...);
  };
  if (field.holder != from.holder)
    return refuse("class (", from.holder->java_name(), ") than the field's declaring class");
  if (from.holder->file->major_version < kStrictFinalFieldsVersion || from.name == initializer) return {};
  return refuse("method (", from.name, ") than the initializer method ", initializer, " ");
}

Result<Field*> check_field_access(Attempt attempt, const Method& from, Opcode opcode, const MemberReference& reference,
                                  PoolIndex index) {
  Field* field = KILN_TRY(resolve_member<Field>(attempt, reference, index, resolve_field));
  const bool expects_static = opcode == Opcode::getstatic || opcode == Opcode::putstatic;
  if (field->access.is_static() != expects_static) {
    return attempt.refuse(Error::IncompatibleClassChangeError, "Expected ", expects_static ? "static" : "non-static",
                          " field ", reference.owner->java_name(), ".", field->name);
  }
  const bool is_store = opcode == Opcode::putstatic || opcode == Opcode::putfield;
  if (is_store && field->access.is_final()) KILN_TRY(check_final_store(attempt, from, reference, *field));
  return field;
}

Result<Field*> link_field(Attempt attempt, Method& from, Opcode opcode, PoolIndex index) {
  const MemberReference reference = KILN_TRY(read_reference(attempt, *from.holder, index));
  return reported(attempt, reference, index, check_field_access(attempt, from, opcode, reference, index));
}

bool is_linked(const CallSite& site) { return site.dispatch.load(std::memory_order_acquire) != Dispatch::Unlinked; }

PoolIndex entry_of(const Method& from, const CallSite& site) {
  return classfile::Instruction(from.code().bytecode, site.bci).pool_index();
}

// The library chooses an adapter for each site, once.
Result<void> link_to_adapter(Thread& thread, Method& from, CallSite& site,
                             FunctionRef<Result<DynamicLinker::Adapter>()> choose) {
  Class& holder = *from.holder;
  DynamicLinker::Adapter adapter;
  const auto has_value = [&] { return is_linked(site); };
  const auto resolve = [&]() -> Result<void> {
    KILN_TRY(thread.check_stack());
    adapter = KILN_TRY(choose());
    for (Object* object : {adapter.appendix, adapter.owner}) {
      if (object != nullptr) KILN_TRY(keep_alive(thread, holder, object));
    }
    return {};
  };
  const auto publish = [&] {
    site.target = adapter.method;
    site.appendix = adapter.appendix;
    site.argument_slots = adapter.method->argument_slots;
    site.dispatch.store(Dispatch::Static, std::memory_order_release);
    return true;
  };
  return resolve_once(thread, {holder, entry_of(from, site), address_of(&site), has_value}, resolve, publish);
}

// The verifier lets any object pass for an interface, so a call must check what its dispatch does not.
Class* receiver_bound(const MemberReference& reference, const ResolvedCall& call, Opcode invoke) {
  if (invoke == Opcode::invokeinterface) {
    return call.dispatch == Dispatch::Interface && call.target->holder == reference.owner ? nullptr : reference.owner;
  }
  const bool is_super_call = invoke == Opcode::invokespecial && call.target->name != "<init>";
  return is_super_call && reference.from->is_interface() ? reference.from : nullptr;
}

Result<ResolvedCall> check_call(Attempt attempt, const MemberReference& reference, PoolIndex index, Opcode invoke) {
  const bool expects_interface = reference.from->pool().tag(index) == classfile::Tag::InterfaceMethodref;
  KILN_TRY(check_owner_kind(attempt, reference, invoke, expects_interface));
  Method* resolved = KILN_TRY(resolve_member<Method>(attempt, reference, index, resolve_method));
  return choose_dispatch(attempt, reference, *resolved, invoke);
}

// Racing threads write the same values here.
Result<void> link_member_call(Attempt attempt, Method& from, CallSite& site) {
  const PoolIndex index = entry_of(from, site);
  const MemberReference reference = KILN_TRY(read_reference(attempt, *from.holder, index));
  const ResolvedCall call =
      KILN_TRY(reported(attempt, reference, index, check_call(attempt, reference, index, site.opcode)));
  if (is_signature_polymorphic(*call.target)) {
    if (attempt.is_quiet()) return Thrown{};
    return link_to_adapter(attempt.thread(), from, site, [&] {
      return dynamic_linker->link_polymorphic_call(attempt.thread(), *from.holder, *call.target, reference.descriptor);
    });
  }
  site.target = call.target;
  site.receiver_bound = receiver_bound(reference, call, site.opcode);
  site.dispatch.store(call.dispatch, std::memory_order_release);
  return {};
}

Result<void> link_site(Attempt attempt, Method& from, CallSite& site) {
  if (is_linked(site)) return {};
  if (site.opcode != Opcode::invokedynamic) return link_member_call(attempt, from, site);
  if (attempt.is_quiet()) return Thrown{};
  return link_to_adapter(attempt.thread(), from, site, [&] {
    return dynamic_linker->link_dynamic_call(attempt.thread(), *from.holder, entry_of(from, site));
  });
}

}  // namespace

Result<Field*> link_field_access(Thread& thread, Method& from, Opcode opcode, PoolIndex index) {
  Field* field = KILN_TRY(link_field(Attempt(thread), from, opcode, index));
  if (field->access.is_static()) KILN_TRY(initialize_class(thread, *field->holder));
  return field;
}

Field* try_link_field_access(Method& from, Opcode opcode, PoolIndex index) {
  return link_field(Attempt::quiet(), from, opcode, index).value_or(nullptr);
}

Result<Class*> link_new(Thread& thread, Class& from, PoolIndex index) {
  Class* klass = KILN_TRY(resolve_class(thread, from, index));
  if (klass->access.is_abstract() || klass->is_interface()) {
    static_cast<void>(raise(thread, Error::InstantiationError, klass->java_name()));
    return fail_stage(thread, Stage::References, from.name, index);
  }
  KILN_TRY(initialize_class(thread, *klass));
  return klass;
}

Result<void> link_call(Thread& thread, Method& from, CallSite& site) {
  KILN_TRY(link_site(Attempt(thread), from, site));
  return site.dispatch == Dispatch::Static ? initialize_class(thread, *site.target->holder) : Result<void>();
}

bool try_link_call(Method& from, CallSite& site) { return link_site(Attempt::quiet(), from, site).ok(); }

}  // namespace kiln
