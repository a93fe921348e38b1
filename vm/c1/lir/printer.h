// LIR and intervals as text. A virtual register is its type's letter and its id, then its place once it has one:
// `i7:rax`. The letters are i, l, a (reference), n (narrow reference), f and d.
#pragma once

#include <string>

#include "c1/lir/lifetimes.h"

namespace kiln::c1::lir {

std::string text_of(Place place, const RegisterSet& registers);
std::string text_of(const Move& move, const RegisterSet& registers);
std::string text_of(Use use, const RegisterSet& registers);
std::string text_of(const Instruction& instruction, const RegisterSet& registers);
std::string text_of(const Code& code, const RegisterSet& registers);
std::string text_of(const Lifetimes& lifetimes, const RegisterSet& registers);

}  // namespace kiln::c1::lir
