// -XX:+TraceBytecodes, -XX:+PrintBytecodeHistogram and -XX:+PrintInterpreter.
#pragma once

namespace kiln::diagnostics {

void start_interpreter_logs();
void finish_interpreter_logs();

}  // namespace kiln::diagnostics
