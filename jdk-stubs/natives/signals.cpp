#include "jdk-stubs/natives/signals.h"

#include <semaphore.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/flags.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/known.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kSignalClass("jdk/internal/misc/Signal");
constinit KnownMethod<void> kDispatch(kSignalClass, "dispatch", "(I)V");

// The library names a handler by its address, or by one of these, or as SIG_DFL or SIG_IGN.
constexpr intptr_t kJavaHandler = 2;
constexpr intptr_t kRefused = -1;

constinit std::array<std::atomic<int>, NSIG> pending_counts{};
sem_t arrivals;
[[maybe_unused]] const int kArrivalsReady = sem_init(&arrivals, 0, 0);
void (*quit_action)() = nullptr;

void note_signal(int signal) {
  ++pending_counts[signal];
  sem_post(&arrivals);
}

bool ends_program(int signal) { return signal == SIGHUP || signal == SIGINT || signal == SIGTERM; }
bool belongs_to_vm(int signal) {
  return signal == SIGSEGV || signal == SIGFPE || signal == SIGILL || signal == SIGQUIT;
}

// As under nohup. Such a signal stays ignored.
bool is_ignored(int signal) {
  struct sigaction current {};
  return sigaction(signal, nullptr, &current) == 0 && current.sa_handler == SIG_IGN;
}

sighandler_t install(int signal, sighandler_t handler) {
  struct sigaction wanted {};
  struct sigaction previous {};
  wanted.sa_handler = handler;
  wanted.sa_flags = SA_RESTART;
  return sigaction(signal, &wanted, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

}  // namespace

void dispatch_signals(Thread& thread) {
  for (;;) {
    thread.enter_native();
    sem_wait(&arrivals);
    thread.leave_native();
    for (int signal = 1; signal < NSIG; ++signal) {
      for (int count = pending_counts[signal].exchange(0); count > 0; --count) {
        if (signal == SIGQUIT) {
          thread.block([] { quit_action(); });
        } else if (!kDispatch(thread, signal).ok()) {
          thread.take_exception();
        }
      }
    }
  }
}

void on_quit_signal(void (*action)()) {
  quit_action = action;
  install(SIGQUIT, note_signal);
}

extern "C" JNIEXPORT jint JVM_FindSignal(const char* name) {
  if (std::strcmp(name, "IO") == 0) return SIGIO;  // which the C library calls POLL
  for (int signal = 1; signal < NSIG; ++signal) {
    const char* known = sigabbrev_np(signal);
    if (known != nullptr && std::strcmp(name, known) == 0) return signal;
  }
  return -1;
}

extern "C" JNIEXPORT intptr_t JVM_RegisterSignal(jint signal, intptr_t handler) {
  if (belongs_to_vm(signal) || (ends_program(signal) && flags.ReduceSignalUsage)) return kRefused;
  if (ends_program(signal) && is_ignored(signal)) return reinterpret_cast<intptr_t>(SIG_IGN);
  const sighandler_t previous =
      install(signal, handler == kJavaHandler ? note_signal : reinterpret_cast<sighandler_t>(handler));
  return previous == note_signal ? kJavaHandler : reinterpret_cast<intptr_t>(previous);
}

extern "C" JNIEXPORT jboolean JVM_RaiseSignal(jint signal) {
  if (ends_program(signal) && (flags.ReduceSignalUsage || is_ignored(signal))) return JNI_FALSE;
  std::raise(signal);
  return JNI_TRUE;
}

}  // namespace kiln::jdk
