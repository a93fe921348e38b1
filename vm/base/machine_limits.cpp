#include "base/machine_limits.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/address_space.h"
#include "base/function_ref.h"
#include "base/split.h"
#include "base/text.h"

namespace kiln {
namespace {

// Empty if the file is missing.
std::string read_short_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, kPageSize> text;
  const ssize_t length = read(file, text.data(), text.size());
  close(file);
  return {text.data(), static_cast<size_t>(std::max<ssize_t>(length, 0))};
}

// A file's first word. "max" and -1 both mean that there is no limit.
int64_t limit_in(const std::string& text) {
  const int64_t limit = std::strtoll(text.c_str(), nullptr, 10);
  return limit > 0 ? limit : INT64_MAX;
}

struct Group {
  std::string mount;
  std::string path;
  bool is_version_1 = false;
};

// Each line is id:controllers:path. That of version 2 names no controller, and has those that no other line does.
Group group_of(std::string_view root, std::string_view controller) {
  Group group{concat(root, "/sys/fs/cgroup")};
  const std::string lines = read_short_file(concat(root, "/proc/self/cgroup"));
  for (const std::string_view line : split(lines, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const std::string path(line.substr(fields[0].size() + fields[1].size() + 2));
    if (std::ranges::count(split(fields[1], ','), controller) != 0)
      return {concat(group.mount, '/', controller), path, true};
    if (fields[1].empty()) group.path = path;
  }
  return group;
}

// A container may see its own group at the mount point, and none of the folders on its path.
int64_t lowest_limit(const Group& group, FunctionRef<int64_t(const std::string& folder)> limit_of) {
  int64_t lowest = limit_of(group.mount);
  for (std::string path = group.path; path.size() > 1 && path.front() == '/'; path.resize(path.rfind('/'))) {
    lowest = std::min(lowest, limit_of(group.mount + path));
  }
  return lowest;
}

}  // namespace

int64_t usable_memory(std::string_view root) {
  const Group group = group_of(root, "memory");
  const int64_t limit = lowest_limit(group, [&](const std::string& folder) {
    return limit_in(read_short_file(folder + (group.is_version_1 ? "/memory.limit_in_bytes" : "/memory.max")));
  });
  return std::min(limit, sysconf(_SC_PHYS_PAGES) * static_cast<int64_t>(kPageSize));
}

// A group grants so much CPU time in each period. Version 2 has one file for both numbers.
int64_t processors_in_quota(std::string_view root) {
  const Group group = group_of(root, "cpu");
  return lowest_limit(group, [&](const std::string& folder) {
    const std::string quota = read_short_file(folder + (group.is_version_1 ? "/cpu.cfs_quota_us" : "/cpu.max"));
    const int64_t time = limit_in(quota);
    if (time == INT64_MAX) return time;
    const std::string period =
        group.is_version_1 ? read_short_file(folder + "/cpu.cfs_period_us") : quota.substr(quota.find(' ') + 1);
    return 1 + (time - 1) / limit_in(period);
  });
}

uint64_t usable_addresses() {
  rlimit limit{};
  return getrlimit(RLIMIT_AS, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

}  // namespace kiln
