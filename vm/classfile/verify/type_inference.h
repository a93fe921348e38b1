// Verification by type inference (JVMS 4.10.2), for class files that have no stack maps.
//
// The frame at each join starts as that of the first path to reach it, and is widened until it covers all paths.
// Types only ever widen, so this ends. Code that is never reached is held only to the static constraints.
//
// A subroutine (jsr, ret) has one frame for all its callers, in which their unrelated locals widen to Top. So each
// state also lists the subroutines that it is in, with the locals that they have touched. On a return, those come
// from the subroutine, and all others from the caller (JVMS 4.10.2.5).
#pragma once

#include "classfile/verify/structure.h"

namespace kiln::classfile {

Result<void> infer_types(Verification& verification, const Layout& layout);

}  // namespace kiln::classfile
