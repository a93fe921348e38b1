#include "runtime/threads/turns.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <thread>

#include "base/clock.h"
#include "base/flags.h"
#include "runtime/threads/thread.h"

namespace kiln {
namespace {

constexpr std::chrono::milliseconds kLongestWait(500);
constexpr std::chrono::microseconds kPause(100);

// Only the kernel knows that a thread which has been woken, and has not run yet, is no longer asleep (proc(5)).
bool are_others_asleep() {
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end; task != end; task.increment(error)) {
    std::string status;
    std::getline(std::ifstream(task->path() / "stat"), status);
    const bool is_asleep = status.empty() || status.substr(status.rfind(')')).starts_with(") S");
    if (!is_asleep && task->path().filename() != std::to_string(gettid())) return false;
  }
  return true;
}

}  // namespace

void let_others_finish() {
  if (!flags.Repeatable || Thread::current() == nullptr) return;
  Thread::current()->block([] {
    const Clock::time_point deadline = Clock::now() + kLongestWait;
    // One look can miss a thread that another wakes just before it falls asleep itself.
    for (int quiet_looks = 0; quiet_looks < 2 && Clock::now() < deadline; std::this_thread::sleep_for(kPause)) {
      quiet_looks = are_others_asleep() ? quiet_looks + 1 : 0;
    }
  });
}

}  // namespace kiln
