#pragma once

#include "runtime/execution/quick_code.h"

namespace kiln::interpreter {

// Makes the quick code of a method whose call sites exist, and returns its first cell.
Cell* translate(const Method& method);

}  // namespace kiln::interpreter
