#pragma once

#include <span>
#include <string_view>

#include "base/symbol.h"

namespace kiln {

// Sets each symbol to Symbol::intern(text, arena). Interning mostly waits for memory, and here the waits overlap.
void intern_all(std::span<const std::string_view> texts, std::span<Symbol> symbols, Arena& arena);

}  // namespace kiln
