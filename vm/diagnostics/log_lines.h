// Every kind of line that -Xlog can select.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "diagnostics/log_output.h"

namespace kiln::diagnostics {

struct LogLine {
  Topic topic;
  void (*connect)(const Topic&, const std::vector<LogOutput*>&);
  std::string_view meaning;
};

std::span<const LogLine> all_log_lines();

}  // namespace kiln::diagnostics
