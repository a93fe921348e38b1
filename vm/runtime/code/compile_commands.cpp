#include "runtime/code/compile_commands.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "base/flags.h"
#include "base/text.h"

namespace kiln {

namespace {

struct Command {
  CompileCommand verb;
  std::string class_pattern, method_pattern;
};
std::vector<Command>& commands = *new std::vector<Command>;

constexpr std::array<std::string_view, 5> kVerbs{"compileonly", "exclude", "dontinline", "inline", "print"};

// Takes p.Class::method and p/Class.method; a descriptor after the name is ignored. A class alone means all its
// methods.
void add_command(CompileCommand verb, std::string pattern) {
  pattern = pattern.substr(0, pattern.find('('));
  size_t split = pattern.find("::");
  size_t separator_length = 2;
  if (split == std::string::npos) {
    split = pattern.rfind('.');
    separator_length = 1;
  }
  Command command{verb, pattern.substr(0, split),
                  split == std::string::npos ? "*" : pattern.substr(split + separator_length)};
  std::ranges::replace(command.class_pattern, '.', '/');
  commands.push_back(std::move(command));
}

}  // namespace

std::optional<std::string> read_compile_commands() {
  for (const std::string& text : flags.CompileCommand) {
    if (text == "quiet") continue;
    const size_t comma = text.find_first_of(", ");
    const auto* verb = std::ranges::find(kVerbs, text.substr(0, comma));
    if (verb == kVerbs.end() || comma == std::string::npos) {
      return concat(
          "CompileCommand '", text,
          "' is not understood: write compileonly, exclude, dontinline, inline or print, then ,Class::method");
    }
    add_command(static_cast<CompileCommand>(verb - kVerbs.begin()), text.substr(comma + 1));
  }
  for (const std::string& list : flags.CompileOnly) {
    std::istringstream patterns(list);
    for (std::string pattern; std::getline(patterns, pattern, ',');) add_command(CompileCommand::CompileOnly, pattern);
  }
  return std::nullopt;
}

bool has_command(CompileCommand command, const Method& method) {
  return std::ranges::any_of(commands, [&](const Command& given) {
    return given.verb == command && fnmatch(given.class_pattern.c_str(), method.holder->name.c_str(), 0) == 0 &&
           fnmatch(given.method_pattern.c_str(), method.name.c_str(), 0) == 0;
  });
}

bool may_compile(const Method& method) {
  const bool is_restricted = std::ranges::count(commands, CompileCommand::CompileOnly, &Command::verb) > 0;
  return !has_command(CompileCommand::Exclude, method) &&
         (!is_restricted || has_command(CompileCommand::CompileOnly, method));
}

}  // namespace kiln
