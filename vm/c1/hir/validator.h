// The auditor of the HIR (-XX:+VerifyIR): checks what hir/graph.h promises.
#pragma once

#include <optional>
#include <string>

#include "c1/hir/graph.h"

namespace kiln::c1 {

// Describes the first broken promise, if there is one.
std::optional<std::string> find_fault(const Graph& graph);

}  // namespace kiln::c1
