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

}  // namespace kiln::c1
