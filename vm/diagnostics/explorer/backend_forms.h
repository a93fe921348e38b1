// The forms that a method takes in the back end. Positions in the LIR tie them together.
#pragma once

#include <span>

#include "c1/lir/events.h"
#include "diagnostics/explorer/json.h"
#include "runtime/code/events.h"

namespace kiln::explorer {

// Where the machine code of one LIR instruction starts.
struct CodeMark {
  size_t offset;
  uint32_t instruction;
};

Json lir_lines(const c1::LirReady& event);
Json intervals(const c1::LirReady& event);  // after register allocation
Json assembly_lines(const CodeInstalled& event, std::span<const CodeMark> marks);

}  // namespace kiln::explorer
