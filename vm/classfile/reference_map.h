// Which slots of an interpreted frame hold references: the interpreter's stack maps, found by data-flow analysis.
#pragma once

#include "base/arena.h"
#include "base/bit_set.h"
#include "classfile/class_file.h"

namespace kiln::classfile {

// The frame just before one instruction runs. Slots are numbered through the locals, then up the operand stack.
struct ReferenceMap {
  int stack_depth = 0;
  BitSet references;  // slots that hold a reference on every path; no other slot can be read as one
  // A subroutine (jsr) can carry a reference for one caller in a slot where it carries a number for another.
  // In such methods nothing above is filled in, and every slot must be treated as a possible reference.
  bool ambiguous = false;
};

// The map lives in `arena`.
ReferenceMap reference_map_at(const ConstantPool& pool, const MethodInfo& method, Bci bci, Arena& arena);

}  // namespace kiln::classfile
