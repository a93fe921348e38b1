// Partial inlining. Many methods begin with tests that often return at once, as at the leaves of a recursion:
//
//   int size(Node node) { if (node == null) return 0; ... }
//
// Those tests can be inlined alone. They change nothing, so where they do not return, the caller just calls the method.
#pragma once

#include "c1/builder/bytecode_flow.h"
#include "model/method.h"

namespace kiln::c1 {

// Whether running the block, and then the method from its start, is the same as running the method once.
bool changes_nothing(Method& method, const FlowBlock& block);

// How many of the method's calls return, by its profile, within a few bytes of code that changes nothing.
float share_of_early_exits(Method& method, const BytecodeFlow& flow);

}  // namespace kiln::c1
