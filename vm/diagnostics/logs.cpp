#include "diagnostics/logs.h"

#include <algorithm>

#include "base/flags.h"
#include "base/split.h"
#include "base/text.h"
#include "diagnostics/cfg_file.h"
#include "diagnostics/compilation_log.h"
#include "diagnostics/interpreter_log.h"
#include "diagnostics/listings.h"
#include "diagnostics/log_lines.h"
#include "diagnostics/method_data.h"
#include "diagnostics/sampler.h"

namespace kiln::diagnostics {
namespace {

// Written as a selector.
std::string spelling_of(const Topic& topic) {
  std::string tags(topic.tags);
  std::ranges::replace(tags, ',', '+');
  return topic.level == LogLevel::Info ? tags : concat(tags, '=', name_of(topic.level));
}

bool selects_anything(const Selector& selector) {
  return std::ranges::any_of(all_log_lines(), [&](const LogLine& line) { return selector.matches(line.topic.tags); });
}

}  // namespace

Result<void, std::string> add_log(std::string_view option, FunctionRef<void(std::string_view)> warn) {
  if (option == ":disable") {
    for (LogOutput* output : LogOutput::all()) output->select({.allows_more_tags = true, .level = LogLevel::Off});
    return {};
  }
  enum Part { kNothing, kWhat, kWhere, kDecorators, kFileOptions, kPartCount };
  std::vector<std::string_view> parts = split(option, ':');
  if (!parts[kNothing].empty() || parts.size() > kPartCount) {
    return std::string("write -Xlog:<what>[:<where>[:<decorators>]]; -Xlog:help tells more");
  }
  parts.resize(kPartCount);
  if (!parts[kFileOptions].empty()) warn(concat(parts[kFileOptions], " has no effect: log files are not rotated"));

  LogOutput* output = KILN_TRY(LogOutput::named(parts[kWhere]));
  if (!parts[kDecorators].empty()) KILN_TRY(output->set_decorators(parts[kDecorators]));
  for (const std::string_view text : split(parts[kWhat].empty() ? "all" : parts[kWhat], ',')) {
    Selector selector = KILN_TRY(Selector::parse(text));
    if (!selects_anything(selector)) warn(concat("no log has the tags ", text, "; -Xlog:help lists them"));
    output->select(std::move(selector));
  }
  return {};
}

void start_logs() {
  for (const LogLine& line : all_log_lines()) {
    std::vector<LogOutput*> outputs = LogOutput::all();
    std::erase_if(outputs, [&](const LogOutput* output) { return !output->wants(line.topic); });
    if (!outputs.empty()) line.connect(line.topic, outputs);
  }
  start_compilation_logs();
  start_listings();
  start_interpreter_logs();
  if (flags.PrintCFGToFile) start_cfg_files();
}

void finish_logs() {
  if (flags.PrintMethodData) print_method_data();
  if (flags.SampleProfile) print_samples();
  finish_compilation_logs();
  finish_interpreter_logs();
}

std::string log_help() {
  std::string text = concat(
      "-Xlog[:<what>[:<where>[:<decorators>]]]\n"
      "  what        selectors, separated by commas: tag[+tag...][*][=level], or all. A star allows further tags.\n"
      "              The levels are trace, debug, info (the default), warning, error and off.\n"
      "  where       stdout (the default), stderr or file=<path>; %p in the path is the process id\n"
      "  decorators  ",
      LogOutput::decorator_names(), "\n\nLines:");
  for (const LogLine& line : all_log_lines()) {
    text += concat(format("\n  %-24s", spelling_of(line.topic).c_str()), line.meaning);
  }
  return text;
}

}  // namespace kiln::diagnostics
