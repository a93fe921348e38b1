// Where log lines go, which lines go there, and how they are decorated.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.h"
#include "base/result.h"

namespace kiln::diagnostics {

enum class LogLevel : uint8_t { Trace, Debug, Info, Warning, Error, Off };

std::string_view name_of(LogLevel level);

// What a line is about. Tags are separated by commas.
struct Topic {
  std::string_view tags;
  LogLevel level;
};

// tag[+tag...][*][=level]. Without the star, a line must have exactly these tags.
struct Selector {
  static Result<Selector, std::string> parse(std::string_view text);

  bool matches(std::string_view line_tags) const;

  std::vector<std::string> tags;
  bool allows_more_tags = false;
  LogLevel level = LogLevel::Info;
};

class LogOutput {
 public:
  // stdout, stderr or [file=]path, where %p stands for the process id. Asking again gives the same output.
  static Result<LogOutput*, std::string> named(std::string_view name);
  static std::vector<LogOutput*>& all();
  static std::string decorator_names();

  Result<void, std::string> set_decorators(std::string_view names);
  void select(Selector selector) { selectors_.push_back(std::move(selector)); }

  bool wants(const Topic& topic) const;  // the last selector that matches decides
  void write(const Topic& topic, std::string_view text) const;

 private:
  LogOutput(std::string name, FILE* stream);

  std::string name_;
  FILE* stream_;
  std::vector<Selector> selectors_;
  uint32_t decorators_ = 0;  // a bit for each
};

// Writes whole lines at once, on stdout or where -XX:+DisplayVMOutputToStderr says. `text` lacks the last newline.
void print_output(std::string_view text);

// Warns, once, that a write to this file has failed for the reason in errno. The program goes on.
void report_lost_output(std::string_view name);

// Times as the logs show them: under -XX:+Repeatable, always zero.
Duration shown(Duration time);
int64_t shown_epoch_milliseconds();

inline double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }
inline int64_t in_milliseconds(Duration time) { return time / std::chrono::milliseconds(1); }

}  // namespace kiln::diagnostics
