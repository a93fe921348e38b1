// Two orders of the blocks: one for the register allocator, and one for the machine.
#pragma once

#include <vector>

#include "c1/lir/lir.h"

namespace kiln::c1 {

class Graph;

// Makes an empty LIR block for each HIR block, with the same edges, and returns them by the HIR block's index.
// Rare blocks go last, so that their calls and their values do not get in the way of the hot ones.
std::vector<lir::Block*> create_blocks(const Graph& graph, lir::Code& code);

// The order of the machine code, for allocated LIR.
struct Layout {
  std::vector<const lir::Block*> order;     // leaves out blocks that would only jump on
  std::vector<const lir::Block*> stand_in;  // by block: itself, or if it is left out, where it leads
};

Layout lay_out(const lir::Code& code);

}  // namespace kiln::c1
