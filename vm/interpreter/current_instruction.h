#pragma once

#include "classfile/instruction.h"
#include "model/class.h"
#include "runtime/execution/frame.h"

namespace kiln::interpreter {

// The instruction for which the interpreter has called the runtime, as the class file has it.
struct CurrentInstruction : classfile::Instruction {
  explicit CurrentInstruction(Thread& thread)
      : CurrentInstruction(Frame::runtime_caller(thread).as<InterpretedFrame>()) {}
  explicit CurrentInstruction(InterpretedFrame& frame)
      : Instruction(frame.method->code().bytecode, frame.bci()),
        frame(frame),
        method(*frame.method),
        holder(*method.holder) {}

  InterpretedFrame& frame;
  Method& method;
  Class& holder;
};

}  // namespace kiln::interpreter
