// Runtime.availableProcessors(): the CPUs that the process may run on, but no more than its container's quota is worth.
#include <jni.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace kiln::jdk {
namespace {

// The first two numbers in a file. One that is missing, or a word such as "max", reads as 0.
std::pair<int64_t, int64_t> read_numbers(const char* path) {
  std::array<char, 64> text{};
  if (FILE* file = std::fopen(path, "re")) {
    std::fread(text.data(), 1, text.size() - 1, file);
    std::fclose(file);
  }
  char* rest = nullptr;
  const int64_t first = std::strtoll(text.data(), &rest, 10);
  return {first, std::strtoll(rest, nullptr, 10)};
}

// A control group grants so much CPU time in each period. Version 2 has one file for both numbers.
int64_t processors_in_quota() {
  auto [time, period] = read_numbers("/sys/fs/cgroup/cpu.max");
  if (time <= 0) {
    time = read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_quota_us").first;
    if (time > 0) period = read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_period_us").first;
  }
  return time > 0 && period > 0 ? (time + period - 1) / period : INT_MAX;
}

}  // namespace

extern "C" JNIEXPORT jint JVM_ActiveProcessorCount() {
  static const int64_t kQuota = processors_in_quota();
  cpu_set_t allowed;
  const int64_t count =
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  return static_cast<jint>(std::min(count, kQuota));
}

// The library would read the limits again in Java, only to show them in a management bean.
extern "C" JNIEXPORT jboolean JVM_IsUseContainerSupport() { return JNI_FALSE; }

}  // namespace kiln::jdk
