// Building messages.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/symbol.h"

namespace kiln {

// One piece of a message: text, a symbol, a character or an integer.
class TextPiece {
 public:
  TextPiece(std::string_view text) : text_(text) {}
  TextPiece(const std::string& text) : text_(text) {}
  TextPiece(const char* text) : text_(text) {}
  TextPiece(Symbol symbol) : text_(symbol.view()) {}
  TextPiece(char letter) : kind_(Kind::Letter), number_(letter) {}
  template <typename Integer>
  requires std::is_integral_v<Integer> TextPiece(Integer number)
      : kind_(Kind::Number), number_(static_cast<int64_t>(number)) {}

  void append_to(std::string& text) const;

 private:
  enum class Kind { Text, Letter, Number } kind_ = Kind::Text;
  std::string_view text_;
  int64_t number_ = 0;
};

std::string join(std::initializer_list<TextPiece> pieces);

// concat("Index ", index, " out of bounds")
template <typename... Pieces>
std::string concat(const Pieces&... pieces) {
  return join({TextPiece(pieces)...});
}

// printf into a string, for columns and fractions.
[[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);

}  // namespace kiln
