// Access to a mapped file beyond its end, as when it has been truncated, throws InternalError.
//
// The instruction that faults cannot throw: no frame state describes it. So a page of zeros stands in for the file's
// while the thread runs on to its next poll, which puts the file's page back and throws.
#pragma once

#include <cstdint>

#include "base/result.h"

namespace kiln {

class Thread;

// For the handler of SIGBUS. False if the fault is not one of Java code, and the access cannot be tried again.
bool survive_mapping_fault(uintptr_t address);

bool has_mapping_fault();  // on the current thread
Thrown raise_mapping_fault(Thread& thread);

}  // namespace kiln
