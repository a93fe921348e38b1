// The VM's share in resolving method types and method handles (JVMS 5.4.3.5): classes and members, with their errors.
#pragma once

#include "jdk-stubs/reflection/members.h"
#include "runtime/loading/member_lookup.h"

namespace kiln::jdk {

// The classes of a method descriptor, each of which `from` must be able to access.
Result<MethodTypes> resolve_accessible_types(Thread& thread, Class& from, Symbol descriptor);

// Resolves as the instruction would that a method handle of this kind stands for.
Result<ResolvedCall> resolve_handle_call(Thread& thread, const MemberReference& reference, classfile::HandleKind kind);

struct HandleTarget {
  classfile::HandleKind kind{};
  Class* owner = nullptr;
  Symbol name, descriptor;
  Method* method = nullptr;  // one of these two
  Field* field = nullptr;
};

// What a MethodHandle entry refers to.
Result<HandleTarget> resolve_handle_target(Thread& thread, Class& from, PoolIndex index);

}  // namespace kiln::jdk
