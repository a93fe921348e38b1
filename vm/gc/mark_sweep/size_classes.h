// The sizes of cells. They go up by one word to 128 bytes, and then in eight steps to each doubling, so rounding wastes
// less than an eighth of an object, and nothing of a small one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "gc/fast_paths.h"
#include "gc/mutator.h"

namespace kiln::gc {

inline constexpr auto kCellSizes = [] {
  std::array<uint16_t, Mutator::kSizeClasses> sizes{};
  size_t size = 0;
  for (uint16_t& entry : sizes) entry = size += std::max(kObjectAlignment, std::bit_floor(size) / 8);
  return sizes;
}();

inline constexpr size_t kLargestCell = kCellSizes.back();
static_assert(kLargestCell == 8 * kKB);

inline constexpr auto kSizeClassByWords = size_classes_by_words<kLargestCell>(kCellSizes, 0);

// One survivor holds a whole block for its size class, so blocks are as small as they can be without wasting much.
inline constexpr size_t kSmallestBlock = 16 * kKB;

inline constexpr auto kBlockPages = [] {
  std::array<uint8_t, Mutator::kSizeClasses> pages{};
  for (size_t size_class = 0; size_class < pages.size(); ++size_class) {
    const size_t cell = kCellSizes[size_class];
    size_t bytes = kSmallestBlock;
    while (bytes < 4 * cell || bytes % cell > bytes / 32) bytes += kPageSize;
    pages[size_class] = bytes / kPageSize;
  }
  return pages;
}();

}  // namespace kiln::gc
