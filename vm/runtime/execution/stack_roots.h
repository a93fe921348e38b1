// The roots on the threads' stacks. A compiled frame has a stack map for each site. The map of an interpreted one is
// worked out from its bytecode at first need, and kept. C++ frames have none, so any word may be a reference.
//
// That includes words which a C++ frame never writes, left there by earlier calls. A loop meets every collection at the
// same depth, so one such word would keep garbage alive for good. The frames that a collection has scanned are therefore
// zeroed once they have returned (x64/stub_generator.h).
#pragma once

#include "gc/roots.h"

namespace kiln {

// Visits all that threads hold: their own fields, their Java frames exactly, and their C++ frames word by word.
void visit_thread_roots(gc::RootVisitor& visitor);

}  // namespace kiln
