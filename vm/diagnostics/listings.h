// A method at each step of its compilation: HIR, LIR and machine code.
#pragma once

namespace kiln::diagnostics {

// Connects -XX:+PrintIR, PrintLIR and PrintAssembly, and -XX:CompileCommand=print.
void start_listings();

}  // namespace kiln::diagnostics
