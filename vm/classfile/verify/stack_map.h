// Decodes a StackMapTable attribute (JVMS 4.7.4), in which each frame is told as a change to the one before.
#pragma once

#include <span>

#include "base/arena.h"
#include "classfile/verify/structure.h"

namespace kiln::classfile {

struct DeclaredFrame {
  Bci bci;
  FrameView types;
};

// In rising order of their offsets. They live in `arena`, and share their locals where they can.
Result<std::span<const DeclaredFrame>> read_stack_map(Verification& verification, const Layout& layout, Arena& arena);

}  // namespace kiln::classfile
