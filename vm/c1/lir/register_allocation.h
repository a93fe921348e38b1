// Register allocation, step by step. docs/back-end.md explains the choices.
#pragma once

#include <optional>
#include <string>

#include "c1/lir/lifetimes.h"

namespace kiln::c1::lir {

// Splits each lifetime into intervals, and gives each a register or leaves it in memory.
void scan_linearly(Code& code, Lifetimes& lifetimes, const RegisterSet& registers);

// Numbers the slots of the intervals in memory. Values whose lives do not meet share a slot.
void assign_spill_slots(Code& code, Lifetimes& lifetimes);

// Writes the places into the operands, builds the stack maps, and adds the moves that join intervals.
void resolve(Code& code, const Lifetimes& lifetimes, const RegisterSet& registers);

inline Lifetimes allocate_registers(Code& code, const RegisterSet& registers) {
  Lifetimes lifetimes = build_lifetimes(code);
  scan_linearly(code, lifetimes, registers);
  assign_spill_slots(code, lifetimes);
  resolve(code, lifetimes, registers);
  return lifetimes;
}

// Orders moves that are meant to happen at once, and appends them to `sequence`. It empties `parallel`.
void sequence_moves(std::vector<Move>& parallel, Register scratch, std::vector<Move>& sequence);

// The auditor. It knows nothing of lifetimes, and returns the first fault that it finds in the allocated code.
std::optional<std::string> check_allocation(Code& code, const RegisterSet& registers);

}  // namespace kiln::c1::lir
