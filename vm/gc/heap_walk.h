#pragma once

#include <cstdint>

#include "base/function_ref.h"
#include "model/object.h"

namespace kiln::gc {

struct Sighting {
  Object& object;
  Object* holder;           // null for a root
  const char* root_source;  // where the path to it starts
};

// Shows each reachable object once, before reading it. Referents count as reachable. The walk is slow and simple, and
// shares no state with any collector. `object_at` resolves an ambiguous root, or gives null. The world is stopped.
void walk_heap(FunctionRef<Object*(uintptr_t)> object_at, FunctionRef<void(const Sighting&)> visit);

}  // namespace kiln::gc
