#include "x64/fault_handler.h"

#include <ucontext.h>

#include <csignal>
#include <cstdio>
#include <new>

#include "runtime/code/code_cache.h"
#include "runtime/execution/crash_report.h"
#include "runtime/execution/mapping_faults.h"
#include "runtime/execution/stubs.h"

namespace kiln::x64 {

namespace {

CodeAddress null_check_slow_path(CodeAddress pc) {
  if (stubs.interpreter.contains(pc)) return stubs.interpreter_null_pointer;
  if (!code_cache_usage().bounds.contains(pc)) return 0;
  const CompiledMethod* code = code_cache().method_at(pc);
  return code == nullptr ? 0 : code->null_check_slow_path(pc);
}

void handle_fault(int signal, siginfo_t* info, void* context) {
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const uintptr_t address = signal == SIGABRT ? 0 : address_of(info->si_addr);
  if (signal == SIGSEGV && address < kNullFaultRange) {
    if (const CodeAddress slow_path = null_check_slow_path(registers[REG_RIP]); slow_path != 0) {
      registers[REG_RIP] = static_cast<greg_t>(slow_path);
      return;
    }
  }
  if (signal == SIGBUS && info->si_code == BUS_ADRERR && survive_mapping_fault(address)) return;
  std::signal(SIGABRT, SIG_DFL);  // a second failure, while reporting, just ends the process
  report_crash(signal, address, registers[REG_RIP], pointer_to<Slot>(registers[REG_RBP]));
  std::abort();
}

void end_for_lack_of_memory() {
  std::fputs("Error: the system refused Kiln memory outside the Java heap; see ulimit -v and ulimit -d\n", stderr);
  std::_Exit(1);
}

}  // namespace

void install_fault_handler() {
  std::set_new_handler(end_for_lack_of_memory);
  struct sigaction action {};
  action.sa_sigaction = handle_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT}) sigaction(signal, &action, nullptr);
}

}  // namespace kiln::x64
