#include "runtime/threads/thread_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <csignal>

#include "base/check.h"
#include "base/flags.h"
#include "base/start_failure.h"

namespace kiln {

namespace {

// Below the Java frames of a thread: room for the VM's C++ (a foreground compilation needs most), for native code and
// for deoptimised frames. It costs address space only.
constexpr size_t kStackReserve = kMB;
constexpr size_t kSmallestJavaStack = 64 * kKB;
constexpr size_t kSignalStack = 64 * kKB;

}  // namespace

void adopt_current_stack(Thread& thread) {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  size_t size = 0;
  KILN_CHECK(pthread_getattr_np(pthread_self(), &attributes) == 0);
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  thread.os_thread = pthread_self();
  thread.stack = {address_of(lowest), address_of(lowest) + size};
  // A thread that native code made has no reserve of ours, and gives up half of its stack.
  thread.stack_limit = thread.stack.begin + std::min(kStackReserve, size / 2);
}

// Faults are handled at the far end of the reserve, so that even native code that overflows the stack gets a report.
void use_reserve(Thread& thread) {
  thread.stack_limit = thread.stack.begin + kStackReserve;
  const stack_t signal_stack{.ss_sp = pointer_to<void>(thread.stack.begin), .ss_size = kSignalStack};
  sigaltstack(&signal_stack, nullptr);
}

size_t whole_stack_for(size_t java_stack) {
  if (java_stack == 0) java_stack = flags.JavaStackSize;
  return align_up(std::max(java_stack, kSmallestJavaStack) + kStackReserve, kPageSize);
}

void run_on_new_stack(Thread& thread, void (*body)()) {
  const size_t size = whole_stack_for(0);
  void* guard = mmap(nullptr, kPageSize + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (guard == MAP_FAILED || mprotect(guard, kPageSize, PROT_NONE) != 0)
    fail_to_start("The system refused a stack for main");

  thread.os_thread = pthread_self();
  thread.stack = {address_of(guard) + kPageSize, address_of(guard) + kPageSize + size};
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {.ss_sp = pointer_to<void>(thread.stack.begin), .ss_size = size};
  context.uc_link = nullptr;
  makecontext(&context, body, 0);
  setcontext(&context);
  fatal("the first thread could not change its stack");
}

}  // namespace kiln
