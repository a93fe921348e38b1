// The back end: from HIR to machine code and its tables. docs/back-end.md tells the steps.
#pragma once

#include "base/result.h"
#include "c1/hir/operations.h"
#include "runtime/code/compiler.h"

namespace kiln::c1 {

class Graph;
struct Node;

// Makes the routines that compiled code shares. Runs once, at start-up.
void generate_stubs();

// Whether this CPU, within -XX:UseAVX, has instructions for the operation.
bool is_supported(Op op);
// Whether a Select that compares values of one type and chooses between values of another needs no branch.
bool chooses_without_branch(Type compared, Type chosen);
// Whether a VectorLoop can compute this node, which has inputs.
bool is_supported_in_vectors(const Node& node);

// Declines a method whose frame would be too large.
Result<CompiledCode, Declined> generate_code(Graph& graph);

}  // namespace kiln::c1
