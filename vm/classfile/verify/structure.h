// The static constraints on code (JVMS 4.9.1): those that can be checked without knowing any types on the stack.
#pragma once

#include <vector>

#include "classfile/verify/verification.h"

namespace kiln::classfile {

// Where the instructions of a method start.
class Layout {
 public:
  // Checks that the code is a whole number of instructions, and that the method's tables refer to their boundaries.
  static Result<Layout> of(Verification& verification);

  bool is_start(int64_t bci) const { return bci >= 0 && bci < std::ssize(starts_) && starts_[bci]; }
  bool is_range(Bci start, Bci end) const { return is_start(start) && (is_start(end) || end == std::ssize(starts_)); }

 private:
  std::vector<bool> starts_;
};

// Checks the instruction's locals, constants and jumps, and makes it the place of later faults.
Result<void> check_operands(Verification& verification, const Layout& layout, const Instruction& instruction);

// How many slots, from instruction.local() on, the instruction reads or writes.
int local_slots_used(Opcode opcode);

}  // namespace kiln::classfile
