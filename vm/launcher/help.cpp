#include "launcher/help.h"

#include <algorithm>

#include "base/split.h"
#include "launcher/option_table.h"
#include "launcher/textbook_flags.h"
#include "launcher/vm_flags.h"

namespace kiln::launcher {
namespace {

struct Row {
  std::vector<std::string> spellings;
  std::string meaning;
};

std::vector<Row> option_rows(bool extra) {
  std::vector<Row> rows;
  for (const Option& option : all_options()) {
    if (option.names.starts_with("-X") != extra) continue;
    Row& row = rows.emplace_back(Row{{}, std::string(option.meaning)});
    for (const std::string_view name : split(option.names, ' ')) row.spellings.emplace_back(name);
    const bool is_separate = option.form == Option::Form::Separate;
    row.spellings.front() += is_separate ? concat(" <", option.placeholder, '>') : std::string(option.placeholder);
  }
  return rows;
}

std::vector<Row> flag_rows() {
  std::vector<Row> rows;
  const Flags defaults;
  for (const FlagDescription& flag : all_flags()) {
    const std::string value = flag.value_in(defaults);
    const bool is_unset = value.empty() || value == "false" || value == "0";
    const std::string shown = is_unset ? "" : concat(" [", value == "true" ? "on" : value, ']');
    rows.push_back({{flag.spelling()}, concat(flag.meaning, shown)});
  }
  return rows;
}

std::vector<Row> textbook_rows(TextbookFlags::Treatment treatment) {
  std::vector<Row> rows;
  for (const TextbookFlags& family : all_textbook_flags()) {
    if (family.treatment != treatment) continue;
    const std::vector<std::string_view> names = split(family.names, ' ');
    rows.push_back({{names.begin(), names.end()}, std::string(family.note)});
  }
  return rows;
}

std::string as_columns(const std::vector<Row>& rows) {
  constexpr int kWidth = 36;
  std::string text;
  for (const Row& row : rows) {
    const std::string left = join(row.spellings, ", ");
    const bool fits = left.size() <= kWidth;
    if (!fits) text += concat("\n  ", left);
    text += format("\n  %-*s  %s", kWidth, fits ? left.c_str() : "", row.meaning.c_str());
  }
  return text;
}

std::string escape(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) escaped += concat(special.find(letter) == std::string_view::npos ? "" : "\\", letter);
  return escaped;
}

std::string as_table(std::string_view title, std::string_view column, const std::vector<Row>& rows) {
  std::string text = concat("\n\n## ", title, "\n\n| Option | ", column, " |\n|---|---|");
  for (const Row& row : rows) {
    text += concat("\n| `", escape(join(row.spellings, "`, `"), "|"), "` | ", escape(row.meaning, "|*<"), " |");
  }
  return text;
}

}  // namespace

// The first line is that of `java`, for which Kiln stands in.
std::string usual_help() {
  return concat(
      "Usage: java [options] <mainclass> [args...]\n"
      "Kiln takes the place of java:\n"
      "       kiln [options] <mainclass> [args...]\n"
      "       kiln [options] -jar <jarfile> [args...]\n"
      "       kiln [options] -m <module>[/<mainclass>] [args...]\n"
      "       kiln [options] <sourcefile> [args...]\n"
      "\nOptions (@file reads more from a file):",
      as_columns(option_rows(false)));
}

std::string extra_help() {
  return concat("Options of the VM:", as_columns(option_rows(true)),
                "\n\nFlags (-XX:-Name turns a switch off; defaults are in brackets):", as_columns(flag_rows()));
}

std::string markdown_help() {
  using enum TextbookFlags::Treatment;
  return concat(
      "# Options and flags\n\n"
      "This page is the output of `kiln --help-markdown`. A size is a whole number of bytes, or has a suffix: `k`, "
      "`m`,\n`g` or `t`. `-XX:-Name` turns a switch off. Defaults are in brackets. Names without a dash are `-XX:` "
      "flags.",
      as_table("Options", "Meaning", option_rows(false)), as_table("Options of the VM", "Meaning", option_rows(true)),
      as_table("Flags", "Meaning", flag_rows()), as_table("Accepted silently", "Why", textbook_rows(Accept)),
      as_table("Accepted with a warning", "Why it has no effect", textbook_rows(Warn)),
      as_table("Replaced", "Successor", textbook_rows(Replace)), as_table("Refused", "Why", textbook_rows(Refuse)));
}

}  // namespace kiln::launcher
