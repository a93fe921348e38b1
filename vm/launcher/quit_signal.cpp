#include "launcher/quit_signal.h"

#include <pthread.h>
#include <semaphore.h>

#include <csignal>

#include "diagnostics/log_output.h"
#include "jdk-stubs/launch/thread_dump.h"

namespace kiln::launcher {
namespace {

sem_t requests;

// A signal handler may not take locks, so the work is this thread's. It is no Java thread: programs do not see it.
[[noreturn]] void* serve_requests(void* /*unused*/) {
  while (true) {
    if (sem_wait(&requests) == 0) diagnostics::print_output(jdk::dump_threads());
  }
}

}  // namespace

void dump_threads_on_quit() {
  sem_init(&requests, 0, 0);
  pthread_t server{};
  if (pthread_create(&server, nullptr, serve_requests, nullptr) != 0) return;
  struct sigaction action = {};
  action.sa_handler = [](int /*signal*/) { sem_post(&requests); };
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(SIGQUIT, &action, nullptr);
}

}  // namespace kiln::launcher
