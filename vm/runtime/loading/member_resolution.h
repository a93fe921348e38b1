// The rules of stage 4 for fields and methods (JVMS 5.4.3.2 to 5.4.3.4), and what each invoke instruction adds (6.5).
// The member must exist, the referring class must have access, and the two loaders must agree on its descriptor.
#pragma once

#include "runtime/loading/attempt.h"
#include "runtime/loading/member_lookup.h"

namespace kiln {

Result<Field*> resolve_field(Attempt attempt, const MemberReference& reference);
Result<Method*> resolve_method(Attempt attempt, const MemberReference& reference);

// Refuses an interface where a class is expected, and the reverse.
Result<void> check_owner_kind(Attempt attempt, const MemberReference& reference, Opcode invoke, bool expects_interface);

// Checks that the resolved method suits the instruction, and decides how the call finds its target.
Result<ResolvedCall> choose_dispatch(Attempt attempt, const MemberReference& reference, Method& resolved,
                                     Opcode invoke);

}  // namespace kiln
