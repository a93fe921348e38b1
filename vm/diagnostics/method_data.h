#pragma once

#include <string>

#include "classfile/instruction.h"
#include "model/method.h"

namespace kiln::diagnostics {

// What the method's profile holds for one instruction, as in "taken(3) not taken(97)"; empty if nothing.
std::string describe_profile(const Method& method, const classfile::Instruction& instruction);

// -XX:+PrintMethodData: for each method that has been profiled, its counters, the guesses that have failed in it, and
// its bytecode with what each instruction has recorded. Under -XX:LogOnly, also for the methods that have only run.
void print_method_data();

}  // namespace kiln::diagnostics
