#include "launcher/assembly.h"

#include "base/flags.h"
#include "base/image_memory.h"
#include "base/start_failure.h"
#include "c1/compiler.h"
#include "c1/lir/back_end.h"
#include "interpreter/interpreter.h"
#include "runtime/code/code_cache.h"
#include "runtime/code/compile_commands.h"
#include "runtime/code/compile_queue.h"
#include "runtime/code/deoptimization.h"
#include "runtime/execution/stack_roots.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/thread_list.h"
#include "x64/fault_handler.h"
#include "x64/stub_generator.h"

namespace kiln::launcher {

void run_vm(std::function<void(Thread&)> main) {
  if (const auto fault = read_compile_commands()) fail_to_start(*fault);

  create_heap();
  gc::add_root_source("threads", visit_thread_roots);
  gc::add_root_source("compiler", visit_compiler_roots);
  gc::add_weak_table("compiled code", discard_code_of_dead_objects);

  create_code_cache();
  reserve(kStubArea, Access::Code, "the interpreter");
  if (!is_image_mapped()) {
    x64::generate_stubs();
    interpreter::generate();
    c1::generate_stubs();
  }
  x64::install_fault_handler();
  use_compiler(c1::make_compiler());
  if (flags.DeoptimizeALot) start_deoptimization_stress();

  ThreadList::run_as_first_thread(std::move(main));
}

}  // namespace kiln::launcher
