#include "launcher/options.h"

#include "base/split.h"
#include "launcher/option_table.h"
#include "launcher/spelling.h"
#include "launcher/textbook_flags.h"
#include "launcher/vm_flags.h"

namespace kiln::launcher {
namespace {

constexpr std::string_view kFlagPrefix = "-XX:";

struct Match {
  const Option* option = nullptr;
  std::string_view name;
  std::optional<std::string_view> value;  // none if it is in the next word
};

std::optional<Match> match(const Option& option, std::string_view name, std::string_view word) {
  if (!word.starts_with(name)) return std::nullopt;
  const std::string_view rest = word.substr(name.size());
  if (option.form == Option::Form::Separate) {
    if (rest.empty()) return Match{&option, name, std::nullopt};
    if (name.starts_with("--") && rest.starts_with('=')) return Match{&option, name, rest.substr(1)};
  } else if (rest.empty() || option.form == Option::Form::Attached) {
    return Match{&option, name, rest};
  }
  return std::nullopt;
}

Match find_option(std::string_view word) {
  for (const Option& option : all_options()) {
    for (const std::string_view name : split(option.names, ' ')) {
      if (const std::optional<Match> found = match(option, name, word)) return *found;
    }
  }
  return {};
}

// Each candidate gets the value that was typed, so that only names are compared.
std::string suggest_option(std::string_view word) {
  std::vector<std::string> candidates;
  if (const size_t colon = word.find(':'); colon != std::string_view::npos) {
    candidates.push_back(concat(kFlagPrefix, word.substr(colon + 1)));
  }
  const std::string_view value = word.substr(std::min(word.find('='), word.size()));
  for (const Option& option : all_options()) {
    for (const std::string_view name : split(option.names, ' ')) {
      if (option.form != Option::Form::Attached) {
        candidates.push_back(concat(name, name.starts_with("--") ? value : ""));
      } else if (name.size() > 2) {
        candidates.push_back(concat(name, word.substr(std::min(word.find_first_of("0123456789:"), word.size()))));
      }
    }
  }
  return suggest_spelling(word, candidates);
}

std::string suggest_flag(std::string_view name) {
  std::vector<std::string> names;
  for (const FlagDescription& flag : all_flags()) names.emplace_back(flag.name);
  for (const TextbookFlags& row : all_textbook_flags()) {
    for (const std::string_view listed : split(row.names, ' ')) names.emplace_back(listed);
  }
  for (const Option& option : all_options()) {
    if (option.names.starts_with(kFlagPrefix))
      names.emplace_back(flag_name_in(option.names.substr(kFlagPrefix.size())));
  }
  return suggest_spelling(name, names);
}

void note_unrecognized(CommandLine& line, std::string_view word, std::string hint) {
  if (line.unrecognized) return;
  if (hint.empty()) hint = "`kiln --help` and `kiln --help-extra` list the options";
  std::string complaint = concat("Unrecognized option: ", word);
  if (word.starts_with(kFlagPrefix)) {
    const std::string_view setting = word.substr(kFlagPrefix.size());
    complaint = concat("Unrecognized VM option '", setting.substr(setting.find_first_of("+-") == 0 ? 1 : 0), "'");
  }
  line.unrecognized = bad_option(complaint, std::move(hint));
}

Launch<> apply_textbook_flag(CommandLine& line, std::string_view word, const TextbookFlags& row) {
  switch (row.treatment) {
    case TextbookFlags::Treatment::Accept:
      break;
    case TextbookFlags::Treatment::Warn:
      warn(concat(word, " has no effect: ", row.note));
      break;
    case TextbookFlags::Treatment::Replace:
      note_unrecognized(line, word, concat("use ", row.note));
      break;
    case TextbookFlags::Treatment::Refuse:
      return bad_option(concat("Unsupported option: ", word), std::string(row.note));
  }
  return {};
}

// For a word that is not in the table of options.
Launch<> apply_flag(CommandLine& line, std::string_view word) {
  const bool is_flag = word.starts_with(kFlagPrefix);
  const std::string_view name = is_flag ? flag_name_in(word.substr(kFlagPrefix.size())) : word;
  if (const FlagDescription* flag = is_flag ? find_flag(name) : nullptr) {
    return set_flag(*flag, word.substr(kFlagPrefix.size()));
  }
  if (const TextbookFlags* row = find_textbook_flag(name)) return apply_textbook_flag(line, word, *row);
  note_unrecognized(line, word, is_flag ? suggest_flag(name) : suggest_option(word));
  return {};
}

LaunchError missing_value(std::string_view word, const Option& option) {
  const std::string_view what = option.placeholder;
  return {concat("Error: ", word, " requires ", what, what.ends_with("path") ? " specification" : "",
                 what == "modules" ? " to be specified" : "")};
}

Launch<> apply_match(CommandLine& line, const Match& found) {
  const Option& option = *found.option;
  if (option.kind == Option::Kind::Vm) {
    const bool is_separate = option.form == Option::Form::Separate;
    const std::string_view name = is_separate ? split(option.names, ' ').back() : found.name;
    line.boot.vm_arguments.push_back(concat(name, is_separate ? "=" : "", *found.value));
  }
  return option.apply({line, found.name, *found.value});
}

}  // namespace

Launch<> apply_option(CommandLine& line, const std::string& word, WordStream& following) {
  Match found = find_option(word);
  if (found.option == nullptr) return apply_vm_option(line, word);
  std::optional<std::string> next;
  if (!found.value) {
    next = KILN_TRY(following.next());
    if (!next || next->starts_with('-')) return missing_value(word, *found.option);
    found.value = *next;
  } else if (found.option->form == Option::Form::Separate && found.value->empty()) {
    return missing_value(word, *found.option);
  }
  return apply_match(line, found);
}

Launch<> apply_vm_option(CommandLine& line, const std::string& word) {
  const Match found = find_option(word);
  if (found.option == nullptr) {
    line.boot.vm_arguments.push_back(word);
    return apply_flag(line, word);
  }
  if (found.option->kind == Option::Kind::Vm && found.value) return apply_match(line, found);
  note_unrecognized(line, word,
                    "JAVA_TOOL_OPTIONS and _JAVA_OPTIONS take only the VM's own options, each as one word; "
                    "JDK_JAVA_OPTIONS takes the others");
  return {};
}

bool chooses_task(std::string_view word) {
  const Option* option = find_option(word).option;
  return option != nullptr && option->kind == Option::Kind::Task;
}

}  // namespace kiln::launcher
