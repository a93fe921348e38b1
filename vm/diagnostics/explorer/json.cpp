#include "diagnostics/explorer/json.h"

#include <array>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace kiln::explorer {

// A browser's UTF-8 decoder refuses the two forms that modified UTF-8 adds (JVMS 4.4.7), so those become escapes.
Json::Json(std::string_view text) : text_("\"") {
  const auto byte = [&](size_t index) -> unsigned { return index < text.size() ? uint8_t(text[index]) : 0; };
  const auto escape = [&](unsigned unit) { text_ += format("\\u%04x", unit); };
  for (size_t at = 0; at < text.size(); ++at) {
    if (byte(at) == 0xc0 && byte(at + 1) == 0x80) {
      escape(0);
      at += 1;
    } else if (byte(at) == 0xed && byte(at + 1) >= 0xa0) {
      escape(0xd000 | (byte(at + 1) & 0x3f) << 6 | (byte(at + 2) & 0x3f));
      at += 2;
    } else if (byte(at) < ' ' || text[at] == '"' || text[at] == '\\' || text[at] == '<') {
      escape(byte(at));
    } else {
      text_ += text[at];
    }
  }
  text_ += '"';
}

// Not printf, whose decimal point follows the locale.
Json::Json(double number) {
  if (!std::isfinite(number)) return;
  constexpr int kDigits = 8;
  std::array<char, 32> digits{};
  char* const begin = digits.data();
  text_.assign(begin, std::to_chars(begin, begin + digits.size(), number, std::chars_format::general, kDigits).ptr);
}

Json::Json(const std::vector<Json>& items) : text_("[") {
  for (const Json& item : items) text_.append(text_.size() == 1 ? "" : ",").append(item.text_);
  text_ += ']';
}

Json Json::object(std::span<const Member> members) {
  Json result;
  result.text_ = "{";
  for (const auto& [name, value] : members) {
    result.text_.append(result.text_.size() == 1 ? "\"" : ",\"").append(name).append("\":").append(value.text_);
  }
  result.text_ += '}';
  return result;
}

}  // namespace kiln::explorer
