#pragma once

#include "base/arena.h"
#include "model/class.h"

namespace kiln {

// For the few parts of a class that the collector and type tests read: the Class, its static fields and small tables.
// Those of all classes that are never unloaded lie close together, so a collection pages in little of the start-up
// image.
Arena& arena_for_busy_parts(Arena& own, bool is_unloadable);

inline Arena& arena_for_busy_parts(const Class& klass) {
  return arena_for_busy_parts(*klass.arena, klass.is_unloadable);
}

}  // namespace kiln
