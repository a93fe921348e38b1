// The application's class path. The library searches it; the launcher only expands it, and explains it after a failure.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::launcher {

struct ClassPath {
  std::vector<std::string> entries() const;  // an empty one is given as "."

  std::string value;
  std::string origin;  // the option or variable that set it; empty for the default
};

// Replaces each entry `folder/*` by the jars in that folder, if there are any.
std::string expand_wildcards(std::string_view path);

}  // namespace kiln::launcher
