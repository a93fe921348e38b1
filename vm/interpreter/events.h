// What the interpreter tells about itself. Listeners must be in place before it is generated.
#pragma once

#include <span>
#include <string>

#include "interpreter/forms.h"
#include "runtime/execution/frame.h"

namespace kiln::interpreter {

// An instruction is about to run. While anyone listens, there are no superinstructions.
struct InstructionInterpreted {
  const InterpretedFrame& frame;
  Form form;
  std::span<const Slot> stack;  // the top first
};

struct TemplateGenerated {
  std::string name;
  std::span<const uint8_t> machine_code;  // where it runs
};

}  // namespace kiln::interpreter
