#include "jdk-stubs/invoke/handle_constants.h"

#include "runtime/errors.h"
#include "runtime/loading/access.h"
#include "runtime/loading/resolution.h"

namespace kiln::jdk {
namespace {

using classfile::HandleKind;
using classfile::Tag;

Result<void> check_reference_tag(Thread& thread, Class& from, PoolIndex index, const Class& owner) {
  const Tag tag = from.pool().tag(index);
  if (tag == Tag::Fieldref || (tag == Tag::InterfaceMethodref) == owner.is_interface()) return {};
  const auto [name, descriptor] = from.pool().member(index);
  const std::array tags{"CONSTANT_MethodRef", "CONSTANT_InterfaceMethodRef"};
  return raise(thread, Error::IncompatibleClassChangeError, "Inconsistent constant pool data in classfile for class ",
               owner.name, ". Method '", name, descriptor, "' at index ", static_cast<int>(index), " is ",
               tags[owner.is_interface() ? 0 : 1], " and should be ", tags[owner.is_interface() ? 1 : 0]);
}

}  // namespace

Result<MethodTypes> resolve_accessible_types(Thread& thread, Class& from, Symbol descriptor) {
  MethodTypes types = KILN_TRY(resolve_method_types(thread, from, descriptor));
  for (Class* parameter : types.parameters) KILN_TRY(check_class_access(thread, from, *parameter));
  KILN_TRY(check_class_access(thread, from, *types.result));
  return types;
}

Result<ResolvedCall> resolve_handle_call(Thread& thread, const MemberReference& reference, HandleKind kind) {
  switch (kind) {
    case HandleKind::InvokeStatic:
      return resolve_call(thread, reference, Opcode::invokestatic);
    case HandleKind::InvokeVirtual:
      return resolve_call(thread, reference, Opcode::invokevirtual);
    case HandleKind::InvokeInterface:
      return resolve_call(thread, reference, Opcode::invokeinterface);
    default:
      return resolve_call(thread, reference, Opcode::invokespecial);
  }
}

Result<HandleTarget> resolve_handle_target(Thread& thread, Class& from, PoolIndex index) {
  const PoolIndex member = from.pool().handle_member(index);
  const auto [name, descriptor] = from.pool().member(member);
  Class* owner = KILN_TRY(resolve_class(thread, from, from.pool().member_class(member)));
  KILN_TRY(check_reference_tag(thread, from, member, *owner));
  HandleTarget target{from.pool().handle_kind(index), owner, name, descriptor};
  if (target.kind <= HandleKind::PutStatic) {  // the library checks access to fields by itself
    target.field = KILN_TRY(resolve_field(thread, {nullptr, owner, name, descriptor}));
  } else {
    target.method = KILN_TRY(resolve_handle_call(thread, {&from, owner, name, descriptor}, target.kind)).target;
  }
  return target;
}

}  // namespace kiln::jdk
