// Lists in text, such as search paths and comma-separated options.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln {

// Keeps empty parts, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(std::span<const std::string> parts, std::string_view separator);

}  // namespace kiln
