// How types relate (JVMS 4.10.1.2, 4.10.2.2). Any class may stand for an interface, since invokeinterface checks at
// run time. Programs can see which classes are loaded, so the Hierarchy is asked only when the names do not tell.
#pragma once

#include "classfile/verify/verification.h"

namespace kiln::classfile {

Result<bool> is_assignable(Verification& verification, Type from, Type to);

// The most exact type that both are assignable to.
Result<Type> common_supertype(Verification& verification, Type first, Type second);

// Whether `ancestor` is a proper superclass of the class under test.
Result<bool> is_inherited(Verification& verification, Type ancestor);

}  // namespace kiln::classfile
