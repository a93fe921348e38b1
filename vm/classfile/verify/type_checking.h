// Verification by type checking (JVMS 4.10.1), for class files from version 50 on.
//
// The compiler has declared the frame at every join, so one pass from the first instruction to the last suffices.
// Wherever control can go to a declared frame, the actual frame must be assignable to it.
#pragma once

#include "classfile/verify/structure.h"

namespace kiln::classfile {

Result<void> check_types(Verification& verification, const Layout& layout);

}  // namespace kiln::classfile
