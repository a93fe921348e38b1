// Quick code: a method's bytecode as the interpreter runs it, with one cell of fixed size for each instruction.
// The interpreter writes and reads it (interpreter/forms.h); the runtime only maps between cells and bytecode indices.
#pragma once

#include <algorithm>
#include <span>

#include "model/method.h"

namespace kiln {

struct Cell {
  uint16_t form;    // selects the template
  uint16_t bci;     // of the original instruction
  int32_t operand;  // ready for use: a constant, an offset, or an address in metadata
};
static_assert(sizeof(Cell) == 8);

// The cell before the first holds their number as its operand.
inline std::span<Cell> cells_of(const Method& method) {
  Cell* first = reinterpret_cast<Cell*>(method.quick_code.load());
  return {first, static_cast<size_t>(first[-1].operand)};
}

inline Cell& cell_at(std::span<Cell> cells, Bci bci) { return *std::ranges::lower_bound(cells, bci, {}, &Cell::bci); }

inline CallSite& call_site_of(const Cell& invoke) { return *pointer_to<CallSite>(invoke.operand); }

}  // namespace kiln
