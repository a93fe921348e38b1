// JSON text that is safe inside a <script> element. It is only ever written.
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/clock.h"
#include "base/symbol.h"

namespace kiln::explorer {

class Json {
 public:
  using Member = std::pair<std::string_view, Json>;

  Json() = default;             // null
  Json(std::string_view text);  // in UTF-8, modified or not
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(Symbol symbol) : Json(symbol.view()) {}
  Json(bool truth) : text_(truth ? "true" : "false") {}
  Json(std::integral auto number) : text_(std::to_string(number)) {}
  Json(double number);
  Json(Duration time) : Json(std::chrono::duration<double, std::milli>(time).count()) {}
  Json(const std::vector<Json>& items);
  template <typename T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  static Json object(std::span<const Member> members);
  static Json object(std::initializer_list<Member> members) { return object({members.begin(), members.size()}); }

  // The array of convert(item) for each item.
  static Json array(const auto& items, const auto& convert) {
    std::vector<Json> converted;
    for (const auto& item : items) converted.push_back(convert(item));
    return converted;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace kiln::explorer
