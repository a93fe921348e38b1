#pragma once

#include "classfile/instruction.h"
#include "runtime/execution/java_frames.h"

namespace kiln {

// The instruction that the thread's newest method with bytecode is running; nop if there is none. Some failures that
// the dispatch tables cannot tell apart are different errors for different instructions.
inline Opcode running_opcode(Thread& thread) {
  Opcode opcode = Opcode::nop;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    const classfile::Code* code = frame.method->info->code;
    if (code != nullptr) opcode = classfile::Instruction(code->bytecode, frame.bci).opcode();
    return code == nullptr;
  });
  return opcode;
}

}  // namespace kiln
