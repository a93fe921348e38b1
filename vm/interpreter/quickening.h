// Quickening: linking an instruction once, and rewriting its cell to a form that relies on the result.
//
// Threads run the quick code while it changes. That is safe because the operand is written before the form, an
// instruction that is not yet quick reads only the original bytecode, and racing threads write the same values.
#pragma once

#include "base/result.h"
#include "interpreter/forms.h"
#include "model/method.h"

namespace kiln::interpreter {

// A runtime call: links the current instruction of the interpreted frame that makes it, and returns the form in which
// to run it. While its class is being initialised only the operand is written, since other threads must wait there.
Result<Quick> link_instruction(Thread& thread);

// The same for the two instructions that do not always have a quick form. These also run them.
Result<Slot> load_constant(Thread& thread);
Result<Object*> make_instance(Thread& thread);

// Undoes the rewriting of instructions whose classes are no longer initialised: the start-up image resets some.
void restore_initialization_checks(Method& method);

}  // namespace kiln::interpreter
