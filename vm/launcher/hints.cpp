#include "launcher/hints.h"

#include <strings.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/events.h"
#include "base/split.h"
#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "jdk-stubs/launch/inquiries.h"
#include "launcher/files.h"
#include "launcher/spelling.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/events.h"

namespace kiln::launcher {
namespace {

using jdk::LaunchMode;

constexpr std::string_view kClassSuffix = ".class";
constexpr std::string_view kMainDescriptor = "([Ljava/lang/String;)V";
constexpr size_t kMostListed = 12;
constexpr int32_t kMostInspectedBytes = 4 * kMB;

// The latest failure of verification on this thread.
thread_local struct {
  Stage stage{};
  std::string class_name;
  const Object* error = nullptr;  // only to compare: nothing keeps it alive
} refusal;

Hints explain_refusal() {
  if (refusal.error == nullptr) return {};
  return {concat(dotted(refusal.class_name), " failed stage ", static_cast<int>(refusal.stage), " (",
                 name_of(refusal.stage), ") of verification; compile it again, with the classes that it uses")};
}

std::string without_class_suffix(std::string_view name) {
  return std::string(name.substr(0, name.size() - (name.ends_with(kClassSuffix) ? kClassSuffix.size() : 0)));
}

std::string quoted_for_shell(const std::string& word) {
  return word.find_first_of(" *;$&()") == std::string::npos ? word : concat('\'', word, '\'');
}

std::string list(std::span<const std::string> items) {
  if (items.size() <= kMostListed) return join(items, ", ");
  return concat(join(items.first(kMostListed), ", "), " and ", items.size() - kMostListed, " more");
}

struct ClassFacts {
  std::string name;  // with dots; empty if the bytes are no class file
  bool has_main = false;
};

ClassFacts inspect(std::string_view bytes) {
  Arena arena(Arena::Kind::Scratch);
  auto parsed = classfile::parse({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()}, arena, {});
  if (!parsed.ok()) return {};
  const auto is_main = [](const classfile::MethodInfo& method) {
    return method.name == "main" && method.descriptor == kMainDescriptor && method.access.is_static();
  };
  return {dotted(parsed.value()->name().view()), std::ranges::any_of(parsed.value()->methods, is_main)};
}

// Where the library has looked, and the usual mistakes in saying so.
void explain_class_path(const CommandLine& line, Hints& hints) {
  const ClassPath& path = line.class_path;
  if (path.origin.empty()) {
    hints.emplace_back("only the current folder was searched; -cp names other folders and jars");
    return;
  }
  if (line.mode == LaunchMode::Jar) {
    const std::string& ignored = line.ignored_class_path.origin;
    hints.push_back(concat(ignored.empty() ? "" : concat("-jar ignores ", ignored, ": "), "only ", path.value,
                           " and the Class-Path of its manifest were searched; to add more, use -cp without -jar"));
    return;
  }
  std::vector<std::string> entries = path.entries();
  for (std::string& entry : entries) {
    if (!is_file(entry) && !is_folder(entry)) entry += " (does not exist)";
  }
  hints.push_back(concat("the class path, from ", path.origin, ", is: ", list(entries)));
  if (path.value.find(';') != std::string::npos) hints.emplace_back("separate its entries with ':', not ';'");
  if (path.value.find("*.jar") != std::string::npos)
    hints.emplace_back("for all the jars in lib, write 'lib/*', not 'lib/*.jar'");
}

// If `word` is the path of a class file, the command that runs that class.
std::optional<std::string> command_for_file(const std::string& word) {
  const std::filesystem::path file = concat(without_class_suffix(word), kClassSuffix);
  const std::string name = inspect(read_file(file).value_or("")).name;
  if (name.empty()) return std::nullopt;
  std::filesystem::path root = "." / file.parent_path();
  for (auto depth = std::ranges::count(name, '.'); depth > 0; --depth) root /= "..";
  std::string folder = root.lexically_normal();
  if (folder.size() > 1 && folder.ends_with('/')) folder.pop_back();
  return concat("kiln -cp ", quoted_for_shell(folder), ' ', name);
}

std::string suggest_class(const CommandLine& line, const std::string& name) {
  const std::string package = name.substr(0, name.rfind('.') + 1);
  std::string package_folder = package;
  std::ranges::replace(package_folder, '.', '/');
  std::vector<std::string> classes;
  for (const std::string& entry : line.class_path.entries()) {
    for (const std::string& file : names_in_folder(concat(entry, '/', package_folder))) {
      if (file.ends_with(kClassSuffix)) classes.push_back(package + without_class_suffix(file));
    }
  }
  return suggest_spelling(name, classes);
}

// For a word that names no class on the class path.
Hints explain_unknown_class(const CommandLine& line, const std::string& word) {
  if (word.starts_with("\u2013") || word.starts_with("\u2014"))
    return {"this long dash comes from typeset text; type -"};
  if (word.ends_with(".java")) return {concat("there is no source file ", word), suggest_file(word)};
  if (word.ends_with(".jar")) {
    const bool follows_jar = line.class_path.origin.starts_with('-') && line.class_path.value.ends_with(".jar");
    if (follows_jar) return {"the shell has expanded a * into several words; quote it: -cp 'lib/*'"};
    return {concat("a jar needs -jar: kiln -jar ", quoted_for_shell(word))};
  }
  const std::optional<std::string> command = command_for_file(word);
  if (word.ends_with(kClassSuffix)) {
    return {concat("drop .class: ", command.value_or("kiln " + without_class_suffix(word)))};
  }
  if (command && word.find('/') != std::string::npos) return {concat("this is a path, not a class name: ", *command)};

  Hints hints;
  if (command) {
    hints.push_back(concat("to run ", word, ".class: ", *command));
  } else if (is_file(word + ".java")) {
    hints.push_back(concat("compile it with javac first, or run the source: kiln ", quoted_for_shell(word + ".java")));
  } else {
    hints.push_back(suggest_class(line, dotted(word)));
  }
  explain_class_path(line, hints);
  return hints;
}

// For a class that was loaded and has no proper main method.
Hints explain_near_miss(const Class& main_class) {
  Hints hints;
  for (const Class* klass = &main_class; klass != nullptr; klass = klass->super) {
    for (const Method& method : klass->methods) {
      if (strcasecmp(method.name.c_str(), "main") != 0) continue;
      if (method.name != "main") {
        hints.push_back(concat(method.signature(), " must be spelt main"));
      } else if (!method.descriptor.view().starts_with(kMainDescriptor.substr(0, kMainDescriptor.size() - 1))) {
        hints.push_back(concat(method.signature(), " must take one parameter, a String[]"));
      } else if (!method.access.is_public()) {
        hints.push_back(concat(method.signature(), " must be public"));
      } else {
        return {};  // the library's message has said what else is wrong
      }
    }
  }
  if (hints.empty()) hints.push_back(concat(main_class.java_name(), " has no method named main"));
  return hints;
}

Hints explain_class_version(const std::string& message) {
  if (message.find("--enable-preview") != std::string::npos) return {};
  constexpr std::string_view kLabel = "class file version ";
  constexpr long kReleaseToVersion = 44;
  const size_t label = message.find(kLabel);
  if (label == std::string::npos) return {};
  const long version = std::strtol(&message[label + kLabel.size()], nullptr, 10);
  return {concat("version ", version, " is Java ", version - kReleaseToVersion, "; compile with `javac --release 17`")};
}

// The class that a NoClassDefFoundError is about, if no loader found it.
std::optional<std::string> missing_class(Object& throwable) {
  Object* cause = is_a(throwable, Error::NoClassDefFoundError) ? library->cause_of(throwable) : nullptr;
  if (cause == nullptr || !is_a(*cause, Error::ClassNotFoundException)) return std::nullopt;
  return library->message_of(*cause);
}

Hints explain_class(Thread& thread, const CommandLine& line, const std::string& word) {
  Result<Class*> loaded = jdk::load_application_class(thread, dotted(word));
  if (loaded.ok()) return explain_near_miss(*loaded.value());

  Object& thrown = *thread.take_exception();
  if (is_a(thrown, Error::UnsupportedClassVersionError)) {
    return explain_class_version(library->message_of(thrown).value_or(""));
  }
  if (const std::optional<std::string> missing = missing_class(thrown)) {
    Hints hints = {concat(dotted(word), " was found, but ", *missing, ", which it needs, was not")};
    explain_class_path(line, hints);
    return hints;
  }
  if (!is_a(thrown, Error::ClassNotFoundException) && !is_a(thrown, Error::NoClassDefFoundError)) return {};
  return explain_unknown_class(line, word);
}

Result<std::vector<std::string>> classes_with_main(Thread& thread, const jdk::ApplicationJar& jar) {
  std::vector<std::string> found;
  for (const std::string& name : KILN_TRY(jar.names(thread))) {
    if (!name.ends_with(kClassSuffix)) continue;
    const ClassFacts facts = inspect(KILN_TRY(jar.read(thread, name, kMostInspectedBytes)));
    if (facts.has_main) found.push_back(facts.name);
  }
  return found;
}

Result<Hints> explain_jar(Thread& thread, const CommandLine& line, const std::string& path) {
  const jdk::ApplicationJar jar = KILN_TRY(jdk::ApplicationJar::open(thread, path));
  if (const std::optional<std::string> name = KILN_TRY(jar.main_class(thread))) {
    if (!name->ends_with(kClassSuffix)) return explain_class(thread, line, *name);
    return Hints{"drop .class from the Main-Class line of the manifest"};
  }

  Hints hints;
  if (!KILN_TRY(jar.contains(thread, jdk::kManifestName))) {
    hints.push_back(concat(path, " is a sound zip file, but has no manifest; use -cp in place of -jar"));
  } else {
    const std::string manifest = KILN_TRY(jar.read(thread, jdk::kManifestName, kMostInspectedBytes));
    if (split(manifest, '\n').back().starts_with("Main-Class")) {
      hints.emplace_back("the manifest's Main-Class line does not count, because no newline ends it");
    }
  }
  const std::vector<std::string> classes = KILN_TRY(classes_with_main(thread, jar));
  if (classes.empty()) {
    hints.emplace_back("no class in it has a main method");
  } else {
    hints.push_back(concat("classes with a main method: ", list(classes), "; run one as: kiln -cp ",
                           quoted_for_shell(path), ' ', classes.front()));
  }
  return hints;
}

}  // namespace

void remember_refused_classes() {
  listen<StageFailed>([](const StageFailed& event) {
    refusal = {event.stage, concat(event.class_name), &event.error};
  });
}

Result<Hints> hints_for_boot_layer(Thread& thread, const CommandLine& line) {
  if (line.mode != LaunchMode::Module) return Hints();
  std::vector<std::string> modules = KILN_TRY(jdk::modules_on_module_path(thread));
  if (modules.empty()) return Hints{"there is no module on the module path, which -p sets"};
  std::ranges::sort(modules);
  return Hints{concat("modules on the module path: ", list(modules))};
}

Result<Hints> hints_for_main_class(Thread& thread, const CommandLine& line) {
  const Hints about_verification = explain_refusal();
  Hints hints;
  if (line.mode == LaunchMode::Class) hints = explain_class(thread, line, *line.program);
  if (line.mode == LaunchMode::Jar) hints = KILN_TRY(explain_jar(thread, line, *line.program));
  return hints.empty() ? about_verification : hints;
}

Hints hints_for_uncaught(Object& throwable, const CommandLine& line) {
  if (!missing_class(throwable)) return &throwable == refusal.error ? explain_refusal() : Hints();
  Hints hints;
  if (line.mode != LaunchMode::Module) explain_class_path(line, hints);
  return hints;
}

}  // namespace kiln::launcher
