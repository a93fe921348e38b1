#include "launcher/option_table.h"

#include <algorithm>

#include "base/flags.h"
#include "launcher/vm_flags.h"

namespace kiln::launcher {
namespace {

using enum Option::Form;
using enum Option::Kind;
using jdk::LaunchMode;
using Todo = CommandLine::Task;

// A string literal as a template argument.
template <size_t kSize>
struct Literal {
  constexpr Literal(const char (&literal)[kSize]) { std::copy_n(literal, kSize, text); }
  char text[kSize];
};

template <Todo kTask>
Launch<> choose(const Given& given) {
  given.line.task = kTask;
  given.line.answer_stream = given.name.starts_with("--") ? stdout : stderr;
  given.line.described_module = given.value;
  return {};
}

Launch<> show_version(const Given& given) {
  given.line.shows_version = true;
  given.line.answer_stream = given.name.starts_with("--") ? stdout : stderr;
  return {};
}

Launch<> show_settings(const Given& given) {
  given.line.settings_option = concat(given.name, given.value);
  return {};
}

// The mode is that of the next word that is no option.
template <LaunchMode kMode>
Launch<> choose_mode(const Given& given) {
  if (given.line.mode == LaunchMode::Source) {
    return LaunchError{concat("Error: option ", given.name, " is not allowed with --source")};
  }
  given.line.mode = kMode;
  if (!given.value.empty()) given.line.program = given.value;
  return {};
}

Launch<> choose_source_version(const Given& given) {
  given.line.mode = LaunchMode::Source;
  given.line.define(jdk::kSourceVersionProperty, given.value);
  return {};
}

Launch<> set_class_path(const Given& given) {
  given.line.class_path = {expand_wildcards(given.value), std::string(given.name)};
  return {};
}

Launch<> append_boot_path(const Given& given) {
  std::string& path = given.line.boot.appended_boot_path;
  path += concat(path.empty() ? "" : ":", given.value);
  return {};
}

template <std::string explorer::Options::*kPath>
Launch<> explain(const Given& given) {
  if (given.value.empty()) return bad_option(concat("Invalid option: ", given.name), "add a path right after it");
  given.line.explanation.*kPath = given.value;
  return {};
}

Launch<> stop_expanding_files(const Given& given) {
  given.line.expands_files = false;
  return {};
}

Launch<> define_property(const Given& given) {
  const std::string_view key = given.value.substr(0, given.value.find('='));
  const std::string_view value = given.value.substr(std::min(key.size() + 1, given.value.size()));
  if (key == "java.class.path") {
    given.line.class_path = {std::string(value), "-Djava.class.path"};
  } else {
    given.line.define(key, value);
  }
  return {};
}

// A key that ends in a dot is numbered.
template <Literal kKey>
Launch<> define(const Given& given) {
  if (std::string_view(kKey.text).ends_with('.')) {
    given.line.define_next(kKey.text, given.value);
  } else {
    given.line.define(kKey.text, given.value.empty() ? "true" : given.value);
  }
  return {};
}

Launch<> enable_preview(const Given& given) {
  given.line.boot.preview_enabled = true;
  return {};
}

template <bool kEnabled>
Launch<> set_assertions(const Given& given) {
  if (given.value.empty()) {
    given.line.boot.user_assertions = kEnabled;
    return {};
  }
  if (!given.value.starts_with(':')) {
    return bad_option(concat("Unrecognized option: ", given.name, given.value),
                      concat("write ", given.name, ", ", given.name, ":<class> or ", given.name, ":<package>..."));
  }
  constexpr std::string_view kPackageMark = "...";
  std::string_view name = given.value.substr(1);
  const bool is_package = name.ends_with(kPackageMark);
  if (is_package) name.remove_suffix(kPackageMark.size());
  given.line.boot.assertion_rules.push_back({std::string(name), is_package, kEnabled});
  return {};
}

template <bool kEnabled>
Launch<> set_system_assertions(const Given& given) {
  given.line.boot.system_assertions = kEnabled;
  return {};
}

Launch<ByteCount> read_size(const Given& given, std::string_view what, ByteCount least, ByteCount most) {
  const std::optional<ByteCount> size = parse_size(given.value);
  if (size && least <= *size && *size <= most) return *size;
  return bad_option(concat("Invalid ", what, ": ", given.name, given.value),
                    size && *size > most ? concat("the most is ", most / kGB, 'g') : kSizeHint);
}

Launch<> set_most_heap(const Given& given) {
  flags.MaxHeapSize = KILN_TRY(read_size(given, "maximum heap size", 1, UINT64_MAX));
  return {};
}

Launch<> set_initial_heap(const Given& given) {
  flags.InitialHeapSize = KILN_TRY(read_size(given, "initial heap size", 0, UINT64_MAX));
  return {};
}

template <ByteCount kUnit>
Launch<> set_stack(const Given& given) {
  const ByteCount size = KILN_TRY(read_size(given, "thread stack size", 0, kGB / kUnit)) * kUnit;
  flags.JavaStackSize = size == 0 ? Flags().JavaStackSize : size;
  return {};
}

Launch<> limit_direct_memory(const Given& given) {
  const ByteCount size = KILN_TRY(read_size(given, "direct memory size", 0, INT64_MAX));
  given.line.define("sun.nio.MaxDirectMemorySize", std::to_string(size));
  return {};
}

template <bool kInterpret, bool kCompile>
Launch<> set_tiers(const Given& /*given*/) {
  flags.UseInterpreter = kInterpret;
  flags.UseCompiler = kCompile;
  return {};
}

template <bool kApplication, bool kJdk>
Launch<> set_verification(const Given& /*given*/) {
  flags.BytecodeVerificationRemote = kApplication;
  flags.BytecodeVerificationLocal = kJdk;
  if (!kApplication) warn("without verification, a faulty class file can crash the VM");
  return {};
}

template <bool Flags::*kFlag, bool kValue>
Launch<> set(const Given& /*given*/) {
  flags.*kFlag = kValue;
  return {};
}

template <Literal kStart>
Launch<> log(const Given& given) {
  given.line.logs.push_back(concat(kStart.text, given.value));
  return {};
}

// Of two attached forms, the one whose name begins with the other's stands first.
// clang-format off
constexpr Option kOptions[] = {
    {"-jar", Alone, "", Task, choose_mode<LaunchMode::Jar>, "Run the main class of the jar that follows; the jar is the whole class path"},
    {"-m --module", Separate, "module id", Task, choose_mode<LaunchMode::Module>, "Run module/class, or a module's recorded main class"},
    {"--source", Separate, "source version", Launcher, choose_source_version, "Run the file that follows as Java source, whatever its name"},
    {"-cp -classpath --class-path", Separate, "class path", Launcher, set_class_path, "Folders and jars to search, separated by ':'; lib/* means every jar in lib"},
    {"-D", Attached, "<name>=<value>", Vm, define_property, "Set a system property"},
    {"-ea -enableassertions", Attached, "[:<class>|:<package>...]", Vm, set_assertions<true>, "Turn assertions on"},
    {"-da -disableassertions", Attached, "[:<class>|:<package>...]", Vm, set_assertions<false>, "Turn assertions off"},
    {"-esa -enablesystemassertions", Alone, "", Vm, set_system_assertions<true>, "Turn the JDK's assertions on"},
    {"-dsa -disablesystemassertions", Alone, "", Vm, set_system_assertions<false>, "Turn the JDK's assertions off"},
    {"--enable-preview", Alone, "", Vm, enable_preview, "Accept classes that use the preview features of Java 17"},
    {"-verbose:class -verbose", Alone, "", Vm, log<":class+load,class+unload">, "Log each class that is loaded or unloaded"},
    {"-verbose:gc -XX:+PrintGC", Alone, "", Vm, log<":gc">, "Log each collection"},

    {"-p --module-path", Separate, "module path", Vm, define<"jdk.module.path">, "Modules, and folders of modules, separated by ':'"},
    {"--upgrade-module-path", Separate, "module path", Vm, define<"jdk.module.upgrade.path">, "Modules that replace upgradeable ones of the JDK"},
    {"--add-modules", Separate, "modules", Vm, define<"jdk.module.addmods.">, "Further root modules, separated by commas"},
    {"--limit-modules", Separate, "modules", Vm, define<"jdk.module.limitmods">, "Observe only these modules and what they need"},
    {"--add-opens", Separate, "modules", Vm, define<"jdk.module.addopens.">, "Open a package to reflection: module/package=ALL-UNNAMED"},
    {"--add-exports", Separate, "modules", Vm, define<"jdk.module.addexports.">, "Export a package: module/package=ALL-UNNAMED"},
    {"--add-reads", Separate, "modules", Vm, define<"jdk.module.addreads.">, "Let one module read another: module=other"},
    {"--patch-module", Separate, "modules", Vm, define<"jdk.module.patch.">, "Put classes in front of a module's own: module=path"},
    {"--show-module-resolution", Alone, "", Vm, define<"jdk.module.showModuleResolution">, "Log how the boot layer is resolved"},
    {"--list-modules", Alone, "", Task, choose<Todo::ListModules>, "List the observable modules"},
    {"-d --describe-module", Separate, "module name", Task, choose<Todo::DescribeModule>, "Describe a module"},

    {"--dry-run", Alone, "", Task, choose<Todo::DryRun>, "Load the main class, but do not run it"},
    {"--disable-@files", Alone, "", Launcher, stop_expanding_files, "Take later words that begin with @ as they stand"},
    {"-version --version", Alone, "", Task, choose<Todo::Version>, "Print the version; with one dash on stderr, with two on stdout"},
    {"-showversion --show-version", Alone, "", Launcher, show_version, "Print the version, and go on"},
    {"-help --help -h -?", Alone, "", Task, choose<Todo::Help>, "Print the usual options"},
    {"--help-extra -X", Alone, "", Task, choose<Todo::ExtraHelp>, "Print the -X options and -XX flags"},
    {"--help-markdown", Alone, "", Task, choose<Todo::MarkdownHelp>, "Print all options as Markdown"},

    {"-Xmx -mx", Attached, "<size>", Vm, set_most_heap, "Most memory that the heap may use; by default a quarter of RAM"},
    {"-Xms -ms", Attached, "<size>", Vm, set_initial_heap, "Size that old objects may approach before the whole heap is marked"},
    {"-Xss -ss", Attached, "<size>", Vm, set_stack<1>, "Stack of each thread, from 136k to 1g; by default 1m"},
    {"-Xint", Alone, "", Vm, set_tiers<true, false>, "Only interpret"},
    {"-Xcomp", Alone, "", Vm, set_tiers<false, true>, "Compile each method before it first runs"},
    {"-Xmixed", Alone, "", Vm, set_tiers<true, true>, "Interpret, and compile what is hot; this is the default"},
    {"-Xbatch", Alone, "", Vm, set<&Flags::BackgroundCompilation, false>, "Wait for each compilation"},
    {"-Xverify:all -Xverify", Alone, "", Vm, set_verification<true, true>, "Verify the JDK's classes too"},
    {"-Xverify:remote", Alone, "", Vm, set_verification<true, false>, "Verify all but the JDK's classes; this is the default"},
    {"-Xverify:none -noverify", Alone, "", Vm, set_verification<false, false>, "Verify no bytecode"},
    {"-Xshare:auto -Xshare:on", Alone, "", Vm, set<&Flags::UseSharedSpaces, true>, "Start from the start-up image; this is the default"},
    {"-Xshare:off", Alone, "", Vm, set<&Flags::UseSharedSpaces, false>, "Boot the library from its class files"},
    {"-Xshare:dump", Alone, "", Vm, set<&Flags::DumpSharedSpaces, true>, "Build the start-up image, and exit"},
    {"-Xprof", Alone, "", Vm, set<&Flags::SampleProfile, true>, "Sample where the time goes, by method and level"},
    {"-Xexplain=", Attached, "<file>", Vm, explain<&explorer::Options::page_path>, "Write an HTML page that explains the run"},
    {"-Xsourcepath:", Attached, "<path>", Vm, explain<&explorer::Options::source_path>, "Folders in which -Xexplain looks for source files"},
    {"-Xnoclassgc", Alone, "", Vm, set<&Flags::ClassUnloading, false>, "Never unload classes"},
    {"-Xrs", Alone, "", Vm, set<&Flags::ReduceSignalUsage, true>, "Leave SIGHUP, SIGINT, SIGTERM and SIGQUIT alone"},
    {"-Xbootclasspath/a:", Attached, "<path>", Vm, append_boot_path, "Folders and jars that the bootstrap loader searches after the JDK"},
    {"-XshowSettings", Attached, "[:<category>]", Launcher, show_settings, "Print the vm, properties, locale or system settings, and go on"},
    {"-Xloggc:", Attached, "<file>", Vm, log<":gc:">, "Log each collection to a file"},
    {"-Xlog", Attached, "[:<what>[:<where>[:<decorators>]]]", Vm, log<"">, "Log events by their tags; -Xlog:help lists them"},
    {"-XX:+PrintGCDetails", Alone, "", Vm, log<":gc*">, "The same as -Xlog:gc*"},
    {"-XX:ThreadStackSize=", Attached, "<number>", Vm, set_stack<kKB>, "The same as -Xss, in KB"},
    {"-XX:MaxDirectMemorySize=", Attached, "<size>", Vm, limit_direct_memory, "Most memory in direct byte buffers"},
};
// clang-format on

}  // namespace

std::span<const Option> all_options() { return kOptions; }

}  // namespace kiln::launcher
