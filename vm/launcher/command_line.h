// What the user has asked for. Options come from four places, in rising priority: JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS,
// the command line and _JAVA_OPTIONS. Those that stand for -XX flags go straight into base/flags.h, the rest go here.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/explorer/explorer.h"
#include "jdk-stubs/boot.h"
#include "jdk-stubs/launch/main_class.h"
#include "launcher/class_path.h"
#include "launcher/launch_error.h"

namespace kiln::launcher {

struct CommandLine {
  // What happens in place of running a program, if anything.
  enum class Task { Run, DryRun, ListModules, DescribeModule, Version, Help, ExtraHelp, MarkdownHelp };

  // Such a task makes the rest of the command line meaningless.
  bool has_final_task() const { return task >= Task::Version; }
  void define(std::string_view key, std::string_view value) { boot.properties.emplace_back(key, value); }
  // Defines prefix0, then prefix1, and so on: that is how the library takes a module option that may repeat.
  void define_next(std::string_view prefix, std::string_view value);

  Task task = Task::Run;
  bool shows_version = false;
  FILE* answer_stream = stderr;  // for help and version: options with two dashes answer on stdout
  std::string settings_option;   // -XshowSettings
  std::string described_module;

  jdk::LaunchMode mode = jdk::LaunchMode::Class;
  std::optional<std::string> program;  // a class, a jar or module[/class]
  std::vector<std::string> arguments;

  ClassPath class_path;
  ClassPath ignored_class_path;  // the one that -jar has replaced
  jdk::BootOptions boot;
  std::vector<std::string> logs;  // what follows each -Xlog
  explorer::Options explanation;

  bool expands_files = true;
  std::optional<LaunchError> unrecognized;  // waits until the end, as a later flag may say to pass over it
};

Launch<CommandLine> read_command_line(std::vector<std::string> arguments);

}  // namespace kiln::launcher
