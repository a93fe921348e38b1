// The compiler as the runtime sees it.
#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "runtime/code/compiled_code.h"

namespace kiln {

struct CompileRequest {
  int id = 0;
  Method* method = nullptr;  // prepared, and with bytecode
  Level level = Level::Quick;
  // For on-stack replacement: the loop header to enter at. The operand stack is empty there. The code is entered like a
  // method, with one argument: the address of the frame's max_locals locals, followed by the objects that it has
  // locked, the oldest first. It must read them before its first Site.
  std::optional<Bci> osr_bci;
  int osr_lock_count = 0;
};

struct Declined {
  std::string reason;
};

class Compiler {
 public:
  virtual ~Compiler() = default;

  // The calling thread is safe, so collections go on meanwhile. No class is unloaded during a compilation.
  virtual Result<CompiledCode, Declined> compile(const CompileRequest& request) = 0;
};

// The only way for the compiler to read a reference from the heap or a static field: the object stays alive until the
// compilation has ended. `slot` lies in metadata, or in an object that is itself kept alive.
Object* read_for_compiler(const Compressed& slot);

// What -XX:CompileCommand says about a method.
enum class CompileCommand { CompileOnly, Exclude, DontInline, Inline, Print };
bool has_command(CompileCommand command, const Method& method);

// Runtime calls for compiled code. Each may deoptimise its caller, so its Site resumes AtInstruction or AtEntry.
// Code of level 3 makes the first two when a budget of the method being compiled falls below zero.
void invocation_budget_spent(Thread& thread, Method& method);
void back_edge_budget_spent(Thread& thread, Method& method);  // the Site's state is at the loop header
// Code that was compiled before a name was resolved says so each time that it takes the slow way round. When that
// happens often, the method is compiled again.
void note_unlinked_use(Thread& thread);

}  // namespace kiln
