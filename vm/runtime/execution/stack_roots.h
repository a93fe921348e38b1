// The roots on the threads' stacks. A compiled frame has a stack map for each site. The map of an interpreted one is
// worked out from its bytecode at first need, and kept. C++ frames have none, so any word may be a reference.
//
// That includes words which a C++ frame never writes, left there by earlier calls. So the stubs zero the stack at two
// moments. Before a call in which a thread may linger, so that a weak reference clears on cue meanwhile. And after any
// call whose frames a collection has scanned, as a loop would meet the same stale word at every collection.
#pragma once

#include "gc/roots.h"

namespace kiln {

// Visits all that threads hold: their own fields, their Java frames exactly, and their C++ frames word by word.
void visit_thread_roots(gc::RootVisitor& visitor);

}  // namespace kiln
