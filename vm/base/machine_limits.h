// What the process may use of the machine. A container's limits are those of its control group (version 1 or 2) and of
// every group above that; see cgroups(7). `root` stands before each path that is read.
#pragma once

#include <cstdint>
#include <string_view>

namespace kiln {

// RAM, or the container's share of it.
int64_t usable_memory(std::string_view root = "");

// How many processors the container's quota of CPU time is worth; INT64_MAX if there is no quota.
int64_t processors_in_quota(std::string_view root = "");

// `ulimit -v`, in bytes.
uint64_t usable_addresses();

}  // namespace kiln
