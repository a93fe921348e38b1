#include "base/machine_limits.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace kiln {
namespace {

class MachineLimits : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  void write(const std::string& name, const char* text) const {
    const std::filesystem::path path = root_ + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  const std::string root_ = testing::TempDir() + "kiln-limits-" + std::to_string(getpid());
};

TEST_F(MachineLimits, AreThoseOfTheMachineOutsideAContainer) {
  EXPECT_EQ(usable_memory(root_), sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  EXPECT_EQ(processors_in_quota(root_), INT64_MAX);
}

TEST_F(MachineLimits, AreTheLowestOfNestedGroups) {
  write("/proc/self/cgroup", "0::/outer/in:ner\n");
  write("/sys/fs/cgroup/outer/memory.max", "67108864\n");
  write("/sys/fs/cgroup/outer/cpu.max", "max 100000\n");
  write("/sys/fs/cgroup/outer/in:ner/memory.max", "max\n");
  write("/sys/fs/cgroup/outer/in:ner/cpu.max", "150000 100000\n");
  EXPECT_EQ(usable_memory(root_), 67108864);
  EXPECT_EQ(processors_in_quota(root_), 2);
}

TEST_F(MachineLimits, AreFoundAtTheMountPointInVersion1) {
  write("/proc/self/cgroup", "5:cpuset:/\n4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n0::/\n");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "33554432\n");
  write("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n");
  write("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(usable_memory(root_), 33554432);
  EXPECT_EQ(processors_in_quota(root_), 3);
}

}  // namespace
}  // namespace kiln
