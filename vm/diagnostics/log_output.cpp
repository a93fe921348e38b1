#include "diagnostics/log_output.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <ctime>

#include "base/clock.h"
#include "base/flags.h"
#include "base/split.h"
#include "base/text.h"

namespace kiln::diagnostics {
namespace {

constexpr std::string_view kLevelNames[] = {"trace", "debug", "info", "warning", "error", "off"};

template <tm* (*kBreakDown)(const time_t*, tm*)>
std::string calendar_time(const Topic& /*topic*/) {
  const int64_t now = shown_epoch_milliseconds();
  const time_t seconds = now / 1000;
  tm parts{};
  char text[40];
  const std::string pattern = format("%%FT%%T.%03ld%%z", now % 1000);
  return {text, std::strftime(text, sizeof text, pattern.c_str(), kBreakDown(&seconds, &parts))};
}

struct Decorator {
  std::string_view name, abbreviation;
  std::string (*text)(const Topic&);
};

// In the order in which they are printed.
constexpr Decorator kDecorators[] = {
    {"time", "t", calendar_time<localtime_r>},
    {"utctime", "utc", calendar_time<gmtime_r>},
    {"uptime", "u", [](const Topic&) { return format("%.3fs", in_seconds(shown(uptime()))); }},
    {"timemillis", "tm", [](const Topic&) { return concat(shown_epoch_milliseconds(), "ms"); }},
    {"uptimemillis", "um", [](const Topic&) { return concat(in_milliseconds(shown(uptime())), "ms"); }},
    {"timenanos", "tn", [](const Topic&) { return concat(shown(Clock::now().time_since_epoch()).count(), "ns"); }},
    {"uptimenanos", "un", [](const Topic&) { return concat(shown(uptime()).count(), "ns"); }},
    {"pid", "p", [](const Topic&) { return concat(getpid()); }},
    {"tid", "ti", [](const Topic&) { return concat(gettid()); }},
    {"level", "l", [](const Topic& topic) { return std::string(name_of(topic.level)); }},
    {"tags", "tg", [](const Topic& topic) { return std::string(topic.tags); }},
};

bool write_lines(FILE* stream, const std::string& lines) {
  return std::fwrite(lines.data(), 1, lines.size(), stream) == lines.size() && std::fflush(stream) == 0;
}

FILE* standard_output() { return flags.DisplayVMOutputToStderr ? stderr : stdout; }

}  // namespace

std::string_view name_of(LogLevel level) { return kLevelNames[static_cast<int>(level)]; }

Result<Selector, std::string> Selector::parse(std::string_view text) {
  Selector selector;
  if (const size_t equals = text.find('='); equals != std::string_view::npos) {
    const std::string_view* level = std::ranges::find(kLevelNames, text.substr(equals + 1));
    if (level == std::end(kLevelNames)) {
      return concat("'", text.substr(equals + 1), "' is no level; they are trace, debug, info, warning, error and off");
    }
    selector.level = static_cast<LogLevel>(level - kLevelNames);
    text = text.substr(0, equals);
  }
  selector.allows_more_tags = text == "all" || text.ends_with('*');
  if (text.ends_with('*')) text.remove_suffix(1);
  if (text == "all") return selector;
  for (const std::string_view tag : split(text, '+')) selector.tags.emplace_back(tag);
  return selector;
}

bool Selector::matches(std::string_view line_tags) const {
  const std::vector<std::string_view> present = split(line_tags, ',');
  const auto is_present = [&](std::string_view tag) { return std::ranges::count(present, tag) != 0; };
  return std::ranges::all_of(tags, is_present) && (allows_more_tags || tags.size() == present.size());
}

LogOutput::LogOutput(std::string name, FILE* stream) : name_(std::move(name)), stream_(stream) {
  static_cast<void>(set_decorators("uptime,level,tags"));
}

Result<LogOutput*, std::string> LogOutput::named(std::string_view name) {
  constexpr std::string_view kFilePrefix = "file=";
  if (name.empty()) name = "stdout";
  FILE* stream = name == "stdout" ? standard_output() : name == "stderr" ? stderr : nullptr;
  std::string path(name.substr(name.starts_with(kFilePrefix) ? kFilePrefix.size() : 0));
  if (const size_t mark = path.find("%p"); mark != std::string::npos) path.replace(mark, 2, concat(getpid()));

  const auto known = std::ranges::find(all(), path, &LogOutput::name_);
  if (known != all().end()) return *known;
  if (stream == nullptr) stream = std::fopen(path.c_str(), "we");
  if (stream == nullptr) return concat("cannot write ", path, ": ", std::strerror(errno));
  return all().emplace_back(new LogOutput(path, stream));
}

std::vector<LogOutput*>& LogOutput::all() {
  static auto* outputs = new std::vector<LogOutput*>;
  return *outputs;
}

std::string LogOutput::decorator_names() {
  std::string names;
  for (const Decorator& decorator : kDecorators) names += concat(decorator.name, ", ");
  return names + "or none";
}

Result<void, std::string> LogOutput::set_decorators(std::string_view names) {
  decorators_ = 0;
  if (names == "none") return {};
  for (const std::string_view name : split(names, ',')) {
    const Decorator* found = std::ranges::find_if(
        kDecorators, [&](const Decorator& row) { return name == row.name || name == row.abbreviation; });
    if (found == std::end(kDecorators)) return concat("'", name, "' is no decorator; they are ", decorator_names());
    decorators_ |= 1U << (found - kDecorators);
  }
  return {};
}

bool LogOutput::wants(const Topic& topic) const {
  LogLevel least = LogLevel::Off;
  for (const Selector& selector : selectors_) {
    if (selector.matches(topic.tags)) least = selector.level;
  }
  return topic.level >= least;
}

void LogOutput::write(const Topic& topic, std::string_view text) const {
  std::string prefix;
  for (size_t index = 0; index != std::size(kDecorators); ++index) {
    if ((decorators_ >> index & 1) != 0) prefix += concat('[', kDecorators[index].text(topic), ']');
  }
  if (!prefix.empty()) prefix += ' ';
  std::string lines;
  for (const std::string_view line : split(text, '\n')) lines += concat(prefix, line, '\n');
  if (!write_lines(stream_, lines) && stream_ != stdout) report_lost_output(name_);
}

void print_output(std::string_view text) { write_lines(standard_output(), concat(text, '\n')); }

void report_lost_output(std::string_view name) {
  static std::atomic<bool> is_reported = false;
  if (is_reported.exchange(true)) return;
  write_lines(stderr, concat("kiln: warning: cannot write ", name, ": ", std::strerror(errno), '\n'));
}

Duration shown(Duration time) { return flags.Repeatable ? Duration() : time; }

int64_t shown_epoch_milliseconds() {
  return in_milliseconds(shown(std::chrono::system_clock::now().time_since_epoch()));
}

}  // namespace kiln::diagnostics
