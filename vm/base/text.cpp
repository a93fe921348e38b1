#include "base/text.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "base/check.h"

namespace kiln {

void TextPiece::append_to(std::string& text) const {
  switch (kind_) {
    case Kind::Text:
      text += text_;
      break;
    case Kind::Letter:
      text += static_cast<char>(number_);
      break;
    case Kind::Number:
      text += std::to_string(number_);
      break;
  }
}

std::string join(std::initializer_list<TextPiece> pieces) {
  std::string text;
  for (const TextPiece& piece : pieces) piece.append_to(text);
  return text;
}

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char* printed = nullptr;
  const int length = vasprintf(&printed, pattern, arguments);
  va_end(arguments);
  KILN_CHECK(length >= 0);
  std::string text(printed, length);
  std::free(printed);
  return text;
}

}  // namespace kiln
