#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "base/arena.h"

namespace kiln {

// A set of small integers, of a fixed capacity, for data-flow analyses. Its words live in an arena: copying a BitSet
// shares them, and assign() copies the contents. Sets that meet in an operation have one capacity.
class BitSet {
 public:
  BitSet() = default;
  BitSet(Arena& arena, size_t capacity) : words_(arena.make_array<uint64_t>((capacity + 63) / 64)) {}

  bool contains(size_t index) const { return (words_[index / 64] & bit(index)) != 0; }
  void add(size_t index) { words_[index / 64] |= bit(index); }
  void remove(size_t index) { words_[index / 64] &= ~bit(index); }
  void clear() { std::ranges::fill(words_, 0); }
  void assign(const BitSet& other) { std::ranges::copy(other.words_, words_.begin()); }

  // Each of these tells whether the set changed.
  bool add_all(const BitSet& other) {
    return combine(other, [](uint64_t own, uint64_t others) { return own | others; });
  }
  bool retain_all(const BitSet& other) {
    return combine(other, [](uint64_t own, uint64_t others) { return own & others; });
  }
  bool remove_all(const BitSet& other) {
    return combine(other, [](uint64_t own, uint64_t others) { return own & ~others; });
  }

  void for_each(const auto& visit) const {
    for (size_t index = 0; index < words_.size(); ++index) {
      for (uint64_t word = words_[index]; word != 0; word &= word - 1) visit(index * 64 + std::countr_zero(word));
    }
  }

 private:
  static uint64_t bit(size_t index) { return uint64_t{1} << (index % 64); }

  bool combine(const BitSet& other, const auto& operation) {
    uint64_t difference = 0;
    for (size_t index = 0; index < words_.size(); ++index) {
      const uint64_t combined = operation(words_[index], other.words_[index]);
      difference |= combined ^ words_[index];
      words_[index] = combined;
    }
    return difference != 0;
  }

  std::span<uint64_t> words_;
};

}  // namespace kiln
