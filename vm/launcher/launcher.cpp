// The launcher does what the `java` command does:
//   1. reads the options (command_line.h) and finds the JDK (jdk_home.h);
//   2. maps the start-up image (startup.h), connects the logs to the VM's events, and builds the VM (assembly.h);
//   3. on the main thread, boots the library, has it load the main class, and calls main.
// The library reports its own failures and then ends the process, so hints about those are added on the way out.
#include "launcher/launcher.h"

#include <algorithm>

#include "base/asymmetric_fence.h"
#include "diagnostics/log_output.h"
#include "diagnostics/logs.h"
#include "diagnostics/sampler.h"
#include "jdk-stubs/launch/inquiries.h"
#include "jdk-stubs/launch/thread_dump.h"
#include "jdk-stubs/natives/signals.h"
#include "launcher/assembly.h"
#include "launcher/command_line.h"
#include "launcher/help.h"
#include "launcher/hints.h"
#include "launcher/jdk_home.h"
#include "launcher/startup.h"
#include "launcher/vm_flags.h"
#include "runtime/threads/thread_list.h"

namespace kiln::launcher {
namespace {

using Task = CommandLine::Task;

class MainThread {
 public:
  explicit MainThread(CommandLine line) : line_(std::move(line)) {
    if (flags.PrintFlagsFinal) given_flags_ = flags;
  }

  [[noreturn]] void run(Thread& thread) {
    if (given_flags_) print_line(stdout, describe_flags(*given_flags_));
    jdk::at_exit([this](Thread& exiting, int exit_code) {
      if (exit_code != 0) print_hints(exiting);
      diagnostics::finish_logs();
      explorer::finish(exit_code);
    });
    start_library(thread, std::move(line_.boot));
    phase_ = Phase::Booted;
    if (!flags.ReduceSignalUsage) jdk::on_quit_signal([] { diagnostics::print_output(jdk::dump_threads()); });
    if (flags.SampleProfile) {
      ThreadList::settle_deferred();
      diagnostics::start_sampling();
    }
    Result<int> exit_code = perform_task(thread);
    if (!exit_code.ok()) late_hints_ = hints_for_uncaught(*thread.pending_exception, line_);
    jdk::shut_down(thread, std::move(exit_code).value_or(1));
  }

 private:
  enum class Phase { Booting, Booted, LoadingMainClass, Running };

  Result<int> perform_task(Thread& thread) {
    if (!line_.settings_option.empty()) KILN_TRY(jdk::print_settings(thread, line_.settings_option));
    if (line_.shows_version || line_.task == Task::Version) {
      KILN_TRY(jdk::print_version(thread, line_.answer_stream == stderr));
    }
    if (line_.task == Task::ListModules) KILN_TRY(jdk::list_modules(thread));
    if (line_.task == Task::DescribeModule) KILN_TRY(jdk::describe_module(thread, line_.described_module));
    if (line_.task != Task::Run && line_.task != Task::DryRun) return 0;
    if (!line_.program) return report({usual_help()});
    return run_program(thread, *line_.program);
  }

  Result<int> run_program(Thread& thread, const std::string& program) {
    phase_ = Phase::LoadingMainClass;
    if (line_.mode == jdk::LaunchMode::Jar && !has_manifest(thread, program)) {
      return report({concat("Error: Invalid or corrupt jarfile ", program)});
    }
    Class* main_class = KILN_TRY(jdk::load_main_class(thread, line_.mode, program));
    phase_ = Phase::Running;
    if (line_.task == Task::Run) KILN_TRY(jdk::run_main(thread, *main_class, line_.arguments));
    return 0;
  }

  static bool has_manifest(Thread& thread, const std::string& path) {
    Result<jdk::ApplicationJar> jar = jdk::ApplicationJar::open(thread, path);
    const bool found = jar.ok() && jar.value().contains(thread, jdk::kManifestName).value_or(false);
    thread.take_exception();
    return found;
  }

  // A hint that cannot be worked out is left out.
  void print_hints(Thread& thread) {
    Hints hints = late_hints_;
    if (phase_ == Phase::Booting) hints = hints_for_boot_layer(thread, line_).value_or({});
    if (phase_ == Phase::LoadingMainClass) hints = hints_for_main_class(thread, line_).value_or({});
    for (const std::string& hint : hints) print_hint(hint);
  }

  CommandLine line_;
  std::optional<Flags> given_flags_;
  Phase phase_ = Phase::Booting;
  Hints late_hints_;
};

std::optional<std::string> help_text(const CommandLine& line) {
  if (line.task == Task::Help) return usual_help();
  if (line.task == Task::ExtraHelp) return extra_help();
  if (line.task == Task::MarkdownHelp) return markdown_help();
  if (std::ranges::find(line.logs, ":help") != line.logs.end()) return diagnostics::log_help();
  return std::nullopt;
}

Launch<> launch(std::vector<std::string> arguments) {
  CommandLine line = KILN_TRY(read_command_line(std::move(arguments)));
  if (const std::optional<std::string> help = help_text(line)) {
    print_line(line.has_final_task() ? line.answer_stream : stdout, *help);
    return {};
  }
  if (line.mode == jdk::LaunchMode::Jar && !line.program && line.task == Task::Run) {
    return LaunchError{"Error: -jar requires jar file specification"};
  }
  line.boot.java_home = KILN_TRY(find_jdk_home());
  use_startup_image(line.boot);
  for (const std::string& option : line.logs) {
    Result<void, std::string> added = diagnostics::add_log(option, &warn);
    if (!added.ok())
      return bad_option(concat("Invalid -Xlog option '-Xlog", option, "', see error log for details."),
                        added.failure());
  }
  diagnostics::start_logs();
  if (!line.explanation.page_path.empty()) {
    Result<void, std::string> started = explorer::start(line.explanation, line.program.value_or(""));
    if (!started.ok()) return LaunchError{concat("Error: -Xexplain: ", started.failure())};
  }
  remember_refused_classes();
  MainThread main(std::move(line));
  run_vm([&](Thread& thread) { main.run(thread); });
}

}  // namespace

int run(std::vector<std::string> arguments) {
  enable_asymmetric_fences();
  Launch<> outcome = launch(std::move(arguments));
  return outcome.ok() ? 0 : report(outcome.failure());
}

}  // namespace kiln::launcher
