#include "diagnostics/sampler.h"

#include <algorithm>
#include <ctime>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "base/service_thread.h"
#include "base/text.h"
#include "diagnostics/focus.h"
#include "diagnostics/log_output.h"
#include "runtime/execution/java_frames.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

namespace kiln::diagnostics {
namespace {

constexpr std::chrono::milliseconds kInterval(2);
constexpr size_t kMostRows = 40;

using Times = std::map<std::string, Duration>;  // by name, as a method may be unloaded before the end

struct Samples {
  std::mutex mutex;
  std::map<clockid_t, Duration> charged;  // of each thread's clock
  Times by_method, by_level;
  Duration total{};
  int64_t count = 0;
};

Samples* samples = nullptr;

// The processor time that the thread has used since this was last asked.
Duration take_time(const Thread& thread) {
  clockid_t clock{};
  timespec now{};
  if (pthread_getcpuclockid(thread.os_thread, &clock) != 0 || clock_gettime(clock, &now) != 0) return {};
  const Duration used = std::chrono::seconds(now.tv_sec) + Duration(now.tv_nsec);
  return std::max(Duration(), used - std::exchange(samples->charged[clock], used));
}

void charge(const JavaFrame& frame, Duration time) {
  std::string level =
      frame.level == Level::Interpreted ? "interpreted" : concat("level ", static_cast<int>(frame.level));
  if (frame.method->is_native()) level = "native";
  samples->total += time;
  samples->by_level[level] += time;
  if (in_focus(*frame.method)) samples->by_method[format("%-12s", level.c_str()) + frame.method->short_name()] += time;
}

void take_sample() {
  const std::scoped_lock lock(samples->mutex);
  ++samples->count;
  ThreadList::for_each([](Thread& thread) {
    const Duration time = take_time(thread);
    if (time == Duration()) return;
    walk_java_frames(thread, [&](const JavaFrame& top) {
      charge(top, time);
      return false;
    });
  });
}

std::string as_rows(const Times& times) {
  std::vector<std::pair<std::string, Duration>> rows(times.begin(), times.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
  rows.resize(std::min(rows.size(), kMostRows));
  std::string text;
  for (const auto& [name, time] : rows) {
    const double share = in_seconds(time) / in_seconds(samples->total);
    text += format("%6.1f%% %9.1f ms  %s\n", 100 * share, 1000 * in_seconds(time), name.c_str());
  }
  return text;
}

}  // namespace

void start_sampling() {
  samples = new Samples;
  ThreadList::for_each([](Thread& thread) { take_time(thread); });
  require_service_thread("-Xprof", "Kiln sampler", [] {
    while (true) {
      std::this_thread::sleep_for(kInterval);
      with_world_stopped([] { take_sample(); });
    }
  });
}

void print_samples() {
  if (samples == nullptr) return;
  const std::scoped_lock lock(samples->mutex);
  print_output(concat(format("\nFlat profile of %.3f s of processor time (%ld samples)\n\n", in_seconds(samples->total),
                             samples->count),
                      as_rows(samples->by_level), '\n', as_rows(samples->by_method)));
}

}  // namespace kiln::diagnostics
