// Options of HotSpot that textbooks and scripts use and Kiln does not have. Their command lines should still start.
#pragma once

#include <span>
#include <string_view>

namespace kiln::launcher {

struct TextbookFlags {
  enum class Treatment {
    Accept,   // silently, as it asks for what Kiln does anyway
    Warn,     // in one line
    Replace,  // `java` refuses it too; the note names its successor
    Refuse,   // the program would run without something that it relies on
  };

  Treatment treatment;
  std::string_view names;  // separated by spaces: names of -XX flags, and prefixes of options that begin with a dash
  std::string_view note;
};

std::span<const TextbookFlags> all_textbook_flags();

// `name` is a whole option such as "-Xmn8m", or the bare name of a -XX flag.
const TextbookFlags* find_textbook_flag(std::string_view name);

}  // namespace kiln::launcher
