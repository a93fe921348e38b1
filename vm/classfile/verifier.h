// Stage 3 of verification, bytecode: proves that each instruction gets the types that it needs (JVMS 4.10).
#pragma once

#include "classfile/class_error.h"
#include "classfile/class_file.h"

namespace kiln::classfile {

// What the verifier asks about other classes, by name, as the class under test would see them. Answering may load them.
// The name of the class under test means that class itself, even if it is hidden.
class Hierarchy {
 public:
  virtual ~Hierarchy() = default;

  virtual Result<bool> is_interface(Symbol name) = 0;
  virtual Result<Symbol> superclass(Symbol name) = 0;  // no symbol for java/lang/Object
  // Whether looking up the field or method in class `name` finds one that is protected, and that is declared in
  // another run-time package than the class under test.
  virtual Result<bool> is_protected_elsewhere(Symbol name, NameAndType member) = 0;
};

// Limits, past which a class gets a VerifyError. A step is about one type compared or copied.
constexpr size_t kMaxVerifierSteps = 400'000'000;  // for one class
constexpr size_t kMaxVerifierSlots = 16'000'000;   // in all the frames that are kept for one method, at 8 bytes each

// The file must have been parsed with all checks.
Checked<void> verify_bytecode(const ClassFile& file, Hierarchy& hierarchy);

}  // namespace kiln::classfile
