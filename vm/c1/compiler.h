// The just-in-time compiler. One pipeline serves every level; see c1/pipeline.cpp and docs/compiler.md.
#pragma once

#include <memory>

#include "runtime/code/compiler.h"

namespace kiln::c1 {

std::unique_ptr<Compiler> make_compiler();

}  // namespace kiln::c1
