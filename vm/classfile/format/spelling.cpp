#include "classfile/format/spelling.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "classfile/limits.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_identifier_part(char letter) {
  const bool beyond_ascii = static_cast<uint8_t>(letter) >= 0x80;
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || is_digit(letter) || letter == '_' ||
         letter == '$' || beyond_ascii;
}

// Before Java 5, names had to be those of the Java language.
bool is_identifier(std::string_view text, bool with_slashes) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, [&](char letter) {
    return is_identifier_part(letter) || (with_slashes && letter == '/');
  });
}

bool is_separator(char letter) { return letter == '.' || letter == ';' || letter == '['; }

}  // namespace

bool Spelling::is_utf8(std::string_view text) const {
  for (size_t index = 0; index < text.size();) {
    const auto lead = static_cast<uint8_t>(text[index++]);
    if (lead != 0 && lead < 0x80) continue;
    const int length = std::countl_one(lead);
    if (length != 2 && length != 3) return false;
    int character = lead & (0x7f >> length);
    for (int count = 1; count < length; ++count) {
      if (index == text.size() || (text[index] & 0xc0) != 0x80) return false;
      character = character << 6 | (text[index++] & 0x3f);
    }
    const bool shortest_form = length == 2 ? character == 0 || character >= 0x80 : character >= 0x800;
    if (!shortest_form && version_ >= kJava4) return false;
  }
  return true;
}

bool Spelling::is_field_name(std::string_view text) const {
  if (version_ < kJava5) return is_identifier(text, false);
  return !text.empty() && std::ranges::none_of(text, [](char letter) { return is_separator(letter) || letter == '/'; });
}

bool Spelling::is_method_name(std::string_view text) const {
  if (text == "<init>" || text == "<clinit>") return true;
  return is_field_name(text) && std::ranges::none_of(text, [](char letter) { return letter == '<' || letter == '>'; });
}

bool Spelling::is_binary_name(std::string_view text) const {
  if (text.empty() || text.find("//") != std::string_view::npos) return false;
  if (version_ < kJava5) return is_identifier(text, true);
  return text.front() != '/' && text.back() != '/' && std::ranges::none_of(text, is_separator);
}

bool Spelling::is_class_name(std::string_view text) const {
  return text.starts_with('[') ? is_field_descriptor(text) : is_binary_name(text);
}

bool Spelling::skip_field_descriptor(std::string_view& text) const {
  const size_t dimensions = text.find_first_not_of('[');
  if (dimensions > kMaxArrayDimensions) return false;
  const char letter = text[dimensions];
  text.remove_prefix(dimensions + 1);
  if (letter != 'L') return std::string_view("ZBCSIJFD").find(letter) != std::string_view::npos;
  const size_t end = text.find(';');
  if (end == std::string_view::npos || !is_binary_name(text.substr(0, end))) return false;
  text.remove_prefix(end + 1);
  return true;
}

bool Spelling::is_field_descriptor(std::string_view text) const { return skip_field_descriptor(text) && text.empty(); }

bool Spelling::is_method_descriptor(std::string_view text) const {
  if (!text.starts_with('(')) return false;
  text.remove_prefix(1);
  while (!text.starts_with(')')) {
    if (!skip_field_descriptor(text)) return false;
  }
  return text == ")V" || is_field_descriptor(text.substr(1));
}

}  // namespace kiln::classfile
