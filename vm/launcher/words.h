// The words of a command line, wherever they come from: the shell, an @file or an environment variable.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "launcher/launch_error.h"

namespace kiln::launcher {

// White space separates words and either quote groups them. Only inside quotes, a backslash escapes a character or
// continues the line. Outside them, '#' starts a comment, which takes an unfinished word with it.
std::vector<std::string> split_argument_file(std::string_view text);

// White space and quotes only. No value if a quote is left open.
std::optional<std::vector<std::string>> split_variable(std::string_view text);

// Hands out words one at a time. An @file is read only when its turn comes, so the program's own arguments, which
// follow the main class, are never expanded.
class WordStream {
 public:
  explicit WordStream(std::vector<std::string> words);

  Launch<std::optional<std::string>> next();  // no value at the end
  std::vector<std::string> rest() const { return {words_.begin(), words_.end()}; }
  void stop_expanding() { expands_files_ = false; }

 private:
  std::deque<std::string> words_;
  size_t words_from_file_ = 0;  // these lead, and are taken as they stand: files do not nest
  bool expands_files_ = true;
};

}  // namespace kiln::launcher
