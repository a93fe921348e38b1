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

Checked<void> verify_bytecode(const ClassFile& file, Hierarchy& hierarchy);

}  // namespace kiln::classfile
