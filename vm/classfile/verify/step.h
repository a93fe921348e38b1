// What each instruction does to the types in a frame (JVMS 4.10.1.9). Type checking and type inference both use this
// one description; they differ in where the frames at joins come from.
#pragma once

#include "classfile/verify/verification.h"

namespace kiln::classfile {

// Runs one instruction, whose operands check_operands() has passed, on types. Popped values stay in the frame until
// every check is made, so that a message shows the frame as the instruction found it.
class Step {
 public:
  Step(Verification& verification, Frame& frame, const Instruction& instruction)
      : verification_(verification),
        frame_(frame),
        instruction_(instruction),
        opcode_(instruction.opcode()),
        top_(frame.stack.size()) {}

  Result<void> run();

  static bool calls_constructor(const ConstantPool& pool, const Instruction& instruction) {
    return instruction.opcode() == Opcode::invokespecial && pool.member(instruction.pool_index()).name == "<init>";
  }

 private:
  // step.cpp
  Result<void> dispatch();
  Result<void> follow_table();
  Result<void> load();
  Result<void> store();
  Result<void> shuffle_slots();
  Result<void> access_array(BasicType element);
  Result<void> create_array();
  Result<void> return_from_method();
  Type constant();

  Result<Type> pop_any();
  Result<Type> pop(Type expected);
  Result<Type> pop_reference(bool may_be_uninitialized);
  Result<void> push(Type type);

  // step_members.cpp
  Result<void> access_field();
  Result<void> invoke();
  Result<void> pop_receiver();
  Result<void> construct();
  Result<void> check_protected(Type receiver);
  bool may_initialize_field() const;
  NameAndType member() const { return verification_.pool.member(instruction_.pool_index()); }
  Type holder() const { return verification_.class_at(verification_.pool.member_class(instruction_.pool_index())); }

  Verification& verification_;
  Frame& frame_;
  const Instruction& instruction_;
  const Opcode opcode_;
  size_t top_;  // the depth of the stack, less what has been popped
};

}  // namespace kiln::classfile
