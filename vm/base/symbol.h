// A symbol is an interned string, in the class file's modified UTF-8. Equal text means equal address, so names and
// descriptors compare in one instruction. Symbols are never freed.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace kiln {

class Symbol {
 public:
  constexpr Symbol() = default;  // no symbol: false, and its text is empty
  static Symbol intern(std::string_view text);
  static Symbol find(std::string_view text);  // no symbol, if this text was never interned

  const char* c_str() const { return address_ == 0 ? "" : reinterpret_cast<const char*>(entry() + 1); }
  std::string_view view() const { return {c_str(), address_ == 0 ? 0 : entry()->length}; }
  uint32_t id() const { return address_; }
  static Symbol from_id(uint32_t id) { return Symbol(id); }

  explicit operator bool() const { return address_ != 0; }
  bool operator==(const Symbol&) const = default;
  bool operator==(std::string_view text) const { return view() == text; }

 private:
  friend class SymbolTable;
  struct Entry {  // followed by the text and a zero byte
    uint32_t length;
  };

  explicit Symbol(uint32_t address) : address_(address) {}
  const Entry* entry() const { return reinterpret_cast<const Entry*>(uintptr_t{address_}); }

  uint32_t address_ = 0;  // metadata lies below 2 GB
};

}  // namespace kiln

template <>
struct std::hash<kiln::Symbol> {
  size_t operator()(kiln::Symbol symbol) const noexcept { return symbol.id() / 4; }
};
