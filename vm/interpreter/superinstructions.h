// A superinstruction runs a common sequence of instructions in one template. It saves the dispatches between them, and
// passes values in registers. Its template is generated from theirs, so no instruction's meaning is written twice.
//
// Only the form of the sequence's first cell changes. The others stay as they are, with their operands, so a jump or a
// deoptimisation may land in the middle.
#pragma once

#include <span>

#include "interpreter/forms.h"
#include "runtime/execution/quick_code.h"

namespace kiln::interpreter {

inline constexpr size_t kLongestSequence = 6;

// Superinstruction `index` has the form kPlainForms + index.
size_t superinstruction_count();
std::span<const uint8_t> sequence_of(size_t index);

// The form of the cell's own instruction.
Form plain_form(const Cell& cell);

// Gives the first cell the longest superinstruction that starts there, or else its plain form.
void fuse(std::span<Cell> cells);

}  // namespace kiln::interpreter
