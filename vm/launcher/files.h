// The launcher's questions to the file system. A file that cannot be reached counts as absent.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/address_space.h"

namespace kiln::launcher {

inline constexpr size_t kMostFileBytes = 64 * kMB;

bool is_file(const std::string& path);
bool is_folder(const std::string& path);
std::optional<std::string> read_file(const std::string& path);      // stops soon after kMostFileBytes
std::vector<std::string> names_in_folder(const std::string& path);  // in the directory's own order
std::string real_path(const std::string& path);                     // empty if there is none

}  // namespace kiln::launcher
