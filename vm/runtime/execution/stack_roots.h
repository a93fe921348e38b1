#pragma once

#include "gc/roots.h"

namespace kiln {

// Visits all that threads hold: their own fields, their Java frames exactly, and their C++ frames word by word.
void visit_thread_roots(gc::RootVisitor& visitor);

}  // namespace kiln
