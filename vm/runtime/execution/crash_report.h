#pragma once

#include "model/method.h"

namespace kiln {

// Tells on stderr where the current thread was when `signal` struck: its Java frames and its native frames.
// The VM is broken by then, so this is a best effort.
void report_crash(int signal, uintptr_t fault_address, CodeAddress pc, Slot* frame_pointer);

}  // namespace kiln
