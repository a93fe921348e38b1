#pragma once

#include "gc/mark_sweep/space.h"

namespace kiln::gc {

// -XX:+VerifyAfterGC. Walks the heap from the roots with a set and a work list of its own, at the end of a pause. By
// then every reachable object must be old and known to the write barrier. If one is not, a store has missed the barrier
// or the marker has lost it; the process ends with a message that names the holder.
void audit_heap(const Space& space);

}  // namespace kiln::gc
