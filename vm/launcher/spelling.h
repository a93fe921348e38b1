#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::launcher {

// "did you mean X?" for the candidate that `typed` most likely misspells; empty if none is close.
std::string suggest_spelling(std::string_view typed, const std::vector<std::string>& candidates);

// The same among the neighbours of a file that does not exist.
std::string suggest_file(const std::string& path);

}  // namespace kiln::launcher
