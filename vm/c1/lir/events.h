#pragma once

#include "c1/lir/lifetimes.h"
#include "runtime/code/compiler.h"

namespace kiln::c1 {

// The LIR of a method, once before register allocation and once after. lir/printer.h turns it into text.
struct LirReady {
  const CompileRequest& request;
  const lir::Code& code;
  const lir::RegisterSet& registers;
  const lir::Lifetimes* lifetimes;  // null before
};

// The machine code from `offset` on belongs to this instruction, or to a slow path of it.
struct InstructionStarted {
  const CompileRequest& request;
  uint32_t index;  // in Code::instructions
  size_t offset;
};

}  // namespace kiln::c1
