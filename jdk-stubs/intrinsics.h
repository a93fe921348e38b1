// Which of the library's methods the compiler knows (model/intrinsics.h), as tables of their names.
#pragma once

#include "model/intrinsics.h"
#include "model/method.h"

namespace kiln::jdk {

// What the compiler may take this method of the JDK for. Its holder, name and descriptor must be set.
Intrinsic intrinsic_of(const Method& method);

}  // namespace kiln::jdk
