#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace kiln {

// A product with it has every bit of a key in its high bits (Fibonacci hashing).
inline constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

// Empties one bucket of a hash table with linear probing. Later entries of the same run move up, where the gap would
// cut their searches short (Knuth's algorithm 6.4 R). The size is a power of two; a Bucket has `hash` and is_empty().
template <typename Bucket>
void erase_bucket(std::span<Bucket> buckets, Bucket& erased) {
  const size_t mask = buckets.size() - 1;
  size_t gap = &erased - buckets.data();
  for (size_t next = (gap + 1) & mask; !buckets[next].is_empty(); next = (next + 1) & mask) {
    const bool passes_gap = ((next - buckets[next].hash) & mask) >= ((next - gap) & mask);
    if (passes_gap) buckets[std::exchange(gap, next)] = buckets[next];
  }
  buckets[gap] = {};
}

}  // namespace kiln
