// Linking (JVMS 5.4) and initialisation (JVMS 5.5).
#pragma once

#include "base/result.h"
#include "model/class.h"

namespace kiln {

class Thread;

// Verifies the bytecode and builds the dispatch tables, supertypes first.
Result<void> link_class(Thread& thread, Class& klass);

// Returns when the class is initialised, or is being initialised by this thread. Links it first.
Result<void> initialize_class(Thread& thread, Class& klass);

}  // namespace kiln
