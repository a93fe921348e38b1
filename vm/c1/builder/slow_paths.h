// What compiled code calls for an instruction whose pool entry was not resolved when it was compiled.
// The runtime calls change nothing that a program can see twice, so a deoptimised frame may run the instruction again.
#pragma once

#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln::c1::slow {

Result<Field*> link_field(Thread& thread, Method& from, Opcode opcode, PoolIndex index);
Result<Slot> load_constant(Thread& thread, Class& from, PoolIndex index);
Result<Object*> allocate(Thread& thread, Class& from, PoolIndex index);
Result<Class*> resolve(Thread& thread, Class& from, PoolIndex index);
Result<Class*> resolve_array_of(Thread& thread, Class& from, PoolIndex component);
Result<Array*> allocate_nested(Thread& thread, Class& array_class, Array& lengths);

// The method that the call runs. The receiver is null if there is none.
Result<Method*> link_target(Thread& thread, Method& from, CallSite& site, Object* receiver);

}  // namespace kiln::c1::slow
