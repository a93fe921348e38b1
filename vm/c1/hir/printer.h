// The HIR as text, for -XX:+PrintIR, the validator's reports and the tests of passes.
#pragma once

#include <string>

#include "c1/hir/graph.h"

namespace kiln::c1 {

std::string to_text(const Node& node);  // one line, without its end
std::string to_text(const Graph& graph);

}  // namespace kiln::c1
