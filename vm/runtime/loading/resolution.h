// Stage 4 of verification, symbolic references (JVMS 5.4.3). A pool entry is resolved when an instruction first needs
// it. Success is kept in the class's resolved entries; a failure is kept too, and raised again at every later use.
#pragma once

#include "base/result.h"
#include "model/class.h"
#include "model/method.h"

namespace kiln {

class Thread;

Result<Class*> resolve_class(Thread& thread, Class& from, PoolIndex index);

// The value that ldc pushes for any loadable entry.
Result<Slot> resolve_constant(Thread& thread, Class& from, PoolIndex index);

// Each of these does all that its instruction does before it touches an operand: it resolves, checks that the target
// suits the instruction, and initialises the class that must be.
Result<Field*> link_field_access(Thread& thread, Method& from, Opcode opcode, PoolIndex index);
Result<Class*> link_new(Thread& thread, Class& from, PoolIndex index);
Result<void> link_call(Thread& thread, Method& from, CallSite& site);

// For the compiler: the same answers, where they need no loading, no Java code and no exception; null or false
// otherwise. They initialise nothing.
Class* try_resolve_class(Class& from, PoolIndex index);
Field* try_link_field_access(Method& from, Opcode opcode, PoolIndex index);
bool try_link_call(Method& from, CallSite& site);

}  // namespace kiln
