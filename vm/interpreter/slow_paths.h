// What the interpreter leaves to C++, linking aside. Each runtime call works on the interpreted frame that makes it.
#pragma once

#include <array>

#include "base/result.h"
#include "runtime/execution/quick_code.h"

namespace kiln::interpreter {

// Before a method's frame exists. These are NativeFunctions that return where to go on, or 0 to enter afresh.
Result<Slot> poll_before_method(Thread& thread, Method& method, Arguments arguments);
Result<Slot> method_is_hot(Thread& thread, Method& method, Arguments arguments);

// Where a method goes on after poll_before_method(): a plain one, and a synchronized one.
extern std::array<CodeAddress, 2> entries_after_poll;

// At a loop header. Returns the entry of compiled code that takes the frame's place, or 0. That code's argument is left
// in the first runtime argument.
CodeAddress try_leaving_for_compiled_loop(Thread& thread);

Result<Array*> make_multi_array(Thread& thread);  // the lengths stay on the stack

Cell* find_cell(Thread& thread, Bci bci);  // for ret

void trace_instruction(Thread& thread);

Thrown raise_bad_receiver(Thread& thread, Object* receiver, Class* interface);

void lock_method(Thread& thread);
Result<void> enter_monitor(Thread& thread, Object* object);
Result<void> exit_monitor(Thread& thread, Object* object);
Result<void> unlock_on_return(Thread& thread);

// Moves the frame to its handler for the pending exception, and returns the exception. If there is none, it releases
// the frame's locks and throws on.
Result<Object*> find_handler(Thread& thread);

}  // namespace kiln::interpreter
