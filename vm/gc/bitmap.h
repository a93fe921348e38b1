#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "gc/layout.h"
#include "model/object.h"

namespace kiln::gc {

// A view of a side table that has one bit for each page, or for each word, of the heap. Ranges are [begin, end).
class Bitmap {
 public:
  constexpr explicit Bitmap(const SideTable& table) : origin_(table.origin) {}

  bool operator==(const Bitmap&) const = default;

  bool test(size_t index) const { return (word(index) >> (index % 64) & 1) != 0; }
  void set(size_t index) const { word(index) |= uint64_t{1} << (index % 64); }
  bool test_and_set(size_t index) const {
    const uint64_t before = word(index);
    word(index) = before | uint64_t{1} << (index % 64);
    return (before >> (index % 64) & 1) != 0;
  }

  void prefetch(size_t index) const { __builtin_prefetch(&word(index)); }

  void fill(size_t begin, size_t end, bool value) const {
    for_each_word(begin, end, [&](uint64_t& bits, uint64_t mask) { bits = value ? bits | mask : bits & ~mask; });
  }

  size_t count(size_t begin, size_t end) const {
    size_t total = 0;
    for_each_word(find(begin, end, true), end, [&](uint64_t bits, uint64_t mask) { total += ones(bits & mask); });
    return total;
  }

  // The first bit that has this value, or `end`.
  size_t find(size_t begin, size_t end, bool value) const {
    for (size_t index = begin; index < end; index = (index | 63) + 1) {
      const uint64_t matches = (value ? word(index) : ~word(index)) >> (index % 64);
      if (matches != 0) return std::min(index + std::countr_zero(matches), end);
    }
    return end;
  }

 private:
  uint64_t& word(size_t index) const { return pointer_to<uint64_t>(origin_)[index / 64]; }

  // Baseline x86-64 has no instruction for this, and std::popcount would be a call.
  static size_t ones(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
  }

  void for_each_word(size_t begin, size_t end, const auto& action) const {
    if (begin >= end) return;
    uint64_t mask = ~uint64_t{0} << (begin % 64);
    uint64_t* const last = &word(end - 1);
    for (uint64_t* bits = &word(begin); bits != last; ++bits, mask = ~uint64_t{0}) action(*bits, mask);
    action(*last, mask & ~uint64_t{0} >> (63 - (end - 1) % 64));
  }

  uintptr_t origin_;
};

// In a bitmap of objects, an object's bit is that of its first word. So its number is the compressed reference itself.
inline size_t bit_of(uintptr_t address) { return address / kObjectAlignment; }
inline size_t bit_of(const Object* object) { return bit_of(address_of(object)); }

}  // namespace kiln::gc
