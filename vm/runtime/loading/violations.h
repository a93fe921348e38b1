// The messages for a loader constraint that cannot be met. `type` is the name on which two loaders disagree.
#pragma once

#include <string>

#include "runtime/loading/member_lookup.h"

namespace kiln {

std::string describe_violation(const MemberReference& reference, const Field& field, Symbol type);
std::string describe_violation(const MemberReference& reference, const Method& method, Symbol type);
std::string describe_violation(const Class& klass, const Method& inherited, const Method& selected, Symbol type);

}  // namespace kiln
