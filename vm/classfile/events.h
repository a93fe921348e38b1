// What stage 3 tells about itself (base/events.h).
#pragma once

#include "base/events.h"
#include "classfile/instruction.h"
#include "classfile/verify/type.h"

namespace kiln::classfile {

// The verifier is about to try an instruction on these types. Type inference may come to one instruction many times.
// printer.h and verify/type.h turn the parts into text; they last only as long as the event.
struct VerifierStep {
  const ClassFile& file;
  const MethodInfo& method;
  Instruction instruction;
  FrameView frame;
};

}  // namespace kiln::classfile
