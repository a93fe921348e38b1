#pragma once

namespace kiln::x64 {

// Generated code does not test most references for null: it uses them, and the fault that a null causes is turned into
// a jump to the code that throws. Any other fault is a crash of the VM, and is reported.
void install_fault_handler();

}  // namespace kiln::x64
