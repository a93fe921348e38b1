// Most methods never run, so a method gets what it needs to run only at its first call.
#pragma once

#include "model/method.h"

namespace kiln {

// Points the entries of a new method at the stub for first calls. Its argument_slots must be set.
void initialize_entries(Method& method);

// Gives a method with bytecode its quick code, call sites and history, unless it has them. For any thread.
void prepare(Method& method);

// Makes calls of a prepared method run in the interpreter.
void enter_through_interpreter(Method& method);

// What the stub for first calls asks: makes the method's entries lead to its code, or raises why it has none.
Result<Slot> resolve_first_call(Thread& thread, Method& method, Arguments arguments);

}  // namespace kiln
