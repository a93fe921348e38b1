// A symbol is an interned string, in the class file's modified UTF-8. Equal text means equal address, so names and
// descriptors compare in one instruction.
//
// A Symbol is a plain number, and keeps nothing alive. Whoever interns a text says how long the symbol must last:
//
//   Symbol::intern(text)          for good: the VM's own names
//   Symbol::intern(text, arena)   as long as the arena: the names in a class file
//   HeldSymbol(text)              as long as that object: a name that a program asks for
//
// A symbol counts its holders of the last two kinds, and is freed with the last one. Once it has been wanted for good
// it is permanent: no longer counted, and so never written again.
//
// So what outlives a class, and keeps one of its symbols, must intern or hold the text itself.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

namespace kiln {

class Arena;
class HeldSymbol;

class Symbol {
 public:
  constexpr Symbol() = default;  // no symbol: false, and its text is empty
  static Symbol intern(std::string_view text);
  static Symbol intern(std::string_view text, Arena& arena);
  static HeldSymbol find(std::string_view text);  // no symbol, if there is none for this text

  const char* c_str() const { return address_ == 0 ? "" : reinterpret_cast<const char*>(entry() + 1); }
  std::string_view view() const { return {c_str(), address_ == 0 ? 0U : entry()->length}; }
  uint32_t id() const { return address_; }
  static Symbol from_id(uint32_t id) { return Symbol(id); }

  explicit operator bool() const { return address_ != 0; }
  bool operator==(const Symbol&) const = default;
  bool operator==(std::string_view text) const { return view() == text; }

 private:
  friend class SymbolTable;
  struct Entry {  // followed by the text and a zero byte
    uint32_t length : 31;
    uint32_t has_count : 1;  // of its holders, just before the entry
  };

  explicit Symbol(uint32_t address) : address_(address) {}
  Entry* entry() const { return reinterpret_cast<Entry*>(uintptr_t{address_}); }

  uint32_t address_ = 0;  // metadata lies below 2 GB
};

class HeldSymbol : public Symbol {
 public:
  HeldSymbol() = default;
  explicit HeldSymbol(std::string_view text);
  HeldSymbol(HeldSymbol&& other) noexcept : Symbol(std::exchange<Symbol>(other, {})) {}
  HeldSymbol& operator=(HeldSymbol other) noexcept {
    std::swap<Symbol>(*this, other);
    return *this;
  }
  ~HeldSymbol();

 private:
  friend class SymbolTable;
  explicit HeldSymbol(Symbol already_counted) : Symbol(already_counted) {}
};

// For the start-up image: a count that changed would make a process copy the page.
void make_all_symbols_permanent();

}  // namespace kiln

template <>
struct std::hash<kiln::Symbol> {
  size_t operator()(kiln::Symbol symbol) const noexcept { return symbol.id() / 4; }
};
