// Where the parts of a class lie. Those of classes that are never unloaded are sorted by kind, each kind in an arena of
// its own. What a run touches is then dense, and it pages in little of the start-up image: most of a class is what
// the parser made, which stays in the loader's arena and is seldom read.
#pragma once

#include "base/arena.h"
#include "model/class.h"

namespace kiln {

enum class ClassPart {
  Type,      // what the collector and type tests read: the Class, its static fields and small tables
  Methods,   // what calls read
  Names,     // what linking and initialisation read
  Prepared,  // of a method that has run: its call sites, quick code and history
  Budgets,   // what calls count in
  Profile,   // what code of level 3 writes
};

// `own` is the arena that lives exactly as long as the class.
Arena& arena_for(ClassPart part, Arena& own, bool is_unloadable);

inline Arena& arena_for(ClassPart part, const Class& klass) {
  return arena_for(part, *klass.arena, klass.is_unloadable);
}

}  // namespace kiln
