// Class unloading (JLS 12.7). The collector decides it, by ordinary references:
//
//   instance, frame --> mirror <--> ClassLoader --> the mirrors of the classes that it has defined or initiated
//
// So a loader and its classes die together, and then its arena is freed. A weak hidden class is left out of its
// loader's list and has an arena of its own, so it dies alone. The built-in loaders never die.
//
// Only a collection of the whole heap unloads. A young one keeps new loaders and mirrors alive, so that its cost does
// not grow with the number of classes. As metadata is outside the heap, its growth must ask for collections itself.
#pragma once

#include "base/arena.h"
#include "base/result.h"

namespace kiln {

class Thread;

void register_with_collector();

// Before a class is defined: collects garbage if metadata has doubled since the last time, and raises OutOfMemoryError
// if it is nearly used up.
Result<void> make_room_for_class(Thread& thread);

// For a weak hidden class. The arena is freed when the class is unloaded.
Arena& create_class_arena();
void free_class_arena(Arena& arena);

}  // namespace kiln
