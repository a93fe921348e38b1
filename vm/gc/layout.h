// Where the objects and the collector's side tables lie. Every address is a constant, whatever -Xmx says, so generated
// code can hold it and a saved heap can be mapped back. A table costs memory only where the heap is in use.
#pragma once

#include <algorithm>

#include "base/address_space.h"

namespace kiln::gc {

#ifdef __SANITIZE_ADDRESS__  // its shadow memory starts just below 2 GB
inline constexpr AddressRange kObjectArea{kHeapArea.begin, kHeapArea.begin + 96 * kMB};
#else
inline constexpr AddressRange kObjectArea = kHeapArea;
#endif

// Nothing is compacted, so free space may be in pieces. -Xmx limits the memory in use, and addresses are left to spare.
constexpr AddressRange object_range_for(size_t limit) {
  const size_t wanted = align_up(4 * std::min(limit, kObjectArea.size()) + 256 * kMB, 2 * kMB);
  return {kObjectArea.begin, kObjectArea.begin + std::min(wanted, kObjectArea.size())};
}

// A table that has one byte for so many bytes of the object area.
struct SideTable {
  constexpr SideTable(uintptr_t after, size_t heap_bytes_per_byte)
      : range{after, align_up(after + kObjectArea.size() / heap_bytes_per_byte, kPageSize)},
        origin(after - kObjectArea.begin / heap_bytes_per_byte),
        scale(heap_bytes_per_byte) {}

  // The pages that describe the heap below `address`.
  constexpr AddressRange part_below(uintptr_t address) const {
    return {range.begin, align_up(origin + (address + scale - 1) / scale, kPageSize)};
  }

  AddressRange range;
  uintptr_t origin;  // where the entry for address 0 would be, so that an index needs no subtraction
  size_t scale;
};

inline constexpr size_t kCardSize = 64;

inline constexpr SideTable kUsedPageBits{kObjectArea.end, 8 * kPageSize};
inline constexpr SideTable kCommittedPageBits{kUsedPageBits.range.end, 8 * kPageSize};
inline constexpr SideTable kBlockTable{kCommittedPageBits.range.end, kPageSize / 16};
inline constexpr SideTable kFirstObjectBits{kBlockTable.range.end, 64};
inline constexpr SideTable kSecondObjectBits{kFirstObjectBits.range.end, 64};
inline constexpr SideTable kCardTable{kSecondObjectBits.range.end, kCardSize};
inline constexpr uintptr_t kRememberedSetBegin = kCardTable.range.end;

// The remembered set comes last. It has a word for each object that could hold a reference, so it cannot overflow.
constexpr AddressRange table_range_for(size_t limit) {
  return {kObjectArea.end, kRememberedSetBegin + object_range_for(limit).size() / 2};
}

}  // namespace kiln::gc
