// Making room in the code cache, by the clock algorithm of virtual memory.
//
// Time is counted in ages. One ends when new code has asked for an eighth of the cache, or when a method is turned away
// twice in it, as one small method would never ask for that much. So time passes only under pressure, and at the same
// points in each repeatable run. Compiled code does not count its calls. Instead, at the start of an age each method's
// entries are pointed at the stub for first calls, which notes the use and points them back.
//
// Code that has gone unused for a whole age may be evicted, the coldest first. Code in use never is: the newcomer is
// turned away instead, and its method must get hotter before it asks again. So a small cache does not thrash.
#pragma once

#include "runtime/code/compiled_method.h"

namespace kiln {

// Frees discarded code, and evicts cold code if that is not enough. May stop the world. It can fail to make room.
void make_room_for(const Method& method, const CompiledCode& code);

void note_use(CompiledMethod& code);

}  // namespace kiln
