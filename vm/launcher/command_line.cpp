#include "launcher/command_line.h"

#include <algorithm>
#include <cstdlib>

#include "base/split.h"
#include "launcher/files.h"
#include "launcher/options.h"
#include "launcher/spelling.h"
#include "launcher/vm_flags.h"
#include "launcher/words.h"

namespace kiln::launcher {
namespace {

using jdk::LaunchMode;

constexpr const char* kLauncherVariable = "JDK_JAVA_OPTIONS";

Launch<std::vector<std::string>> words_of_variable(const char* name, std::string_view echo_prefix) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::vector<std::string>();
  print_line(stderr, concat(echo_prefix, "Picked up ", name, ": ", value));
  std::optional<std::vector<std::string>> words = split_variable(value);
  if (!words) return LaunchError{concat("Error: Unmatched quote in environment variable ", name)};
  return std::move(*words);
}

Launch<> apply_vm_options(CommandLine& line, std::span<const std::string> words) {
  for (const std::string& word : words) KILN_TRY(apply_vm_option(line, word));
  return {};
}

// Applies options until the words run out or it is clear what to do. `variable` is null for the real command line.
Launch<> read_options(CommandLine& line, WordStream& words, const char* variable) {
  while (!line.program && !line.has_final_task()) {
    if (!line.expands_files) words.stop_expanding();
    std::optional<std::string> word = KILN_TRY(words.next());
    if (!word) break;
    if (!word->starts_with('-')) {
      if (variable != nullptr) {
        return LaunchError{concat("Error: Cannot specify main class in environment variable ", variable)};
      }
      line.program = std::move(word);
    } else if (variable != nullptr && chooses_task(*word)) {
      return LaunchError{concat("Error: Option ", *word, " is not allowed in environment variable ", variable)};
    } else {
      KILN_TRY(apply_option(line, *word, words));
    }
  }
  return {};
}

// Fills in what follows from the choice of program.
Launch<> settle_program(CommandLine& line, std::string& program) {
  if (line.mode == LaunchMode::Class && program.ends_with(".java") && is_file(program)) line.mode = LaunchMode::Source;
  if (line.mode == LaunchMode::Source) {
    KILN_TRY(apply_vm_option(line, "--add-modules=ALL-DEFAULT"));
    line.arguments.insert(line.arguments.begin(), std::exchange(program, jdk::kSourceLauncher));
  } else if (line.mode == LaunchMode::Module) {
    if (line.class_path.origin.empty()) line.class_path.value.clear();
    KILN_TRY(apply_vm_option(line, concat("-Djdk.module.main=", program.substr(0, program.find('/')))));
  } else if (line.mode == LaunchMode::Jar) {
    if (!is_file(program)) {
      return LaunchError{concat("Error: Unable to access jarfile ", program), suggest_file(program)};
    }
    line.ignored_class_path = std::exchange(line.class_path, {program, "-jar"});
  }
  const std::string_view gap = line.arguments.empty() ? "" : " ";
  line.define("sun.java.command", concat(program, gap, join(line.arguments, " ")));
  return {};
}

}  // namespace

void CommandLine::define_next(std::string_view prefix, std::string_view value) {
  const auto is_earlier_use = [&](const auto& property) { return property.first.starts_with(prefix); };
  define(concat(prefix, std::ranges::count_if(boot.properties, is_earlier_use)), value);
}

Launch<CommandLine> read_command_line(std::vector<std::string> arguments) {
  // The order of the echoes is not the order of priority.
  WordStream launcher_words(KILN_TRY(words_of_variable(kLauncherVariable, "NOTE: ")));
  const std::vector<std::string> first_words = KILN_TRY(words_of_variable("JAVA_TOOL_OPTIONS", ""));
  const std::vector<std::string> last_words = KILN_TRY(words_of_variable("_JAVA_OPTIONS", ""));
  WordStream words(std::move(arguments));

  CommandLine line;
  KILN_TRY(apply_vm_options(line, first_words));
  const char* path = std::getenv("CLASSPATH");
  line.class_path = path == nullptr ? ClassPath{"."} : ClassPath{expand_wildcards(path), "CLASSPATH"};
  KILN_TRY(read_options(line, launcher_words, kLauncherVariable));
  KILN_TRY(read_options(line, words, nullptr));
  line.arguments = words.rest();
  if (line.program) KILN_TRY(settle_program(line, *line.program));
  KILN_TRY(apply_vm_options(line, last_words));

  if (line.unrecognized && !flags.IgnoreUnrecognizedVMOptions) return *line.unrecognized;
  KILN_TRY(check_flags());
  // What runs beside the program would finish at another point of it each time.
  if (flags.Repeatable) flags.BackgroundCompilation = flags.ConcurrentGC = false;
  line.define("java.class.path", line.class_path.value);
  line.define("sun.java.launcher", "SUN_STANDARD");
  return line;
}

}  // namespace kiln::launcher
