// Methods that wait to be compiled, and the thread that compiles them. With -Xbatch or -Xcomp there is no such thread:
// whoever asks, compiles.
#pragma once

#include "runtime/code/code_life.h"

namespace kiln {

void use_compiler(std::unique_ptr<Compiler> compiler);

void enqueue(const CodeGuard& guard, const CompileRequest& request, std::string reason);

// Compiles and installs on the calling thread, outside the queue.
void compile_now(const CompileRequest& request, std::string_view reason);

// In the foreground, compiles all that waits. Otherwise it returns at once.
void serve_queue(Thread& thread);

// Runs `action` while nothing is being compiled, so that a collection in it can unload classes. It runs no Java code.
void with_compiler_paused(FunctionRef<void()> action);

void visit_compiler_roots(gc::RootVisitor& visitor);

}  // namespace kiln
