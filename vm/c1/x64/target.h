// What the back end asks of the machine.
#pragma once

#include "c1/hir/graph.h"
#include "c1/lir/lir.h"

namespace kiln::c1 {

struct Selection {
  lir::Code code;
  std::vector<lir::VReg> values;  // by the id of the HIR node
  std::vector<Object*> objects;   // that instructions point at
  int outgoing_slots = 0;         // the most arguments of any call
  bool needs_frame = false;       // apart from traps and spill slots
};

const lir::RegisterSet& register_set();

Selection select_instructions(Graph& graph);

// The LIR has been through register allocation.
Result<CompiledCode, Declined> emit_machine_code(const Graph& graph, Selection& selection);

}  // namespace kiln::c1
