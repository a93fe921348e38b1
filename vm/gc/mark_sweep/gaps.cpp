#include "gc/mark_sweep/gaps.h"

#include <array>
#include <cstring>

#include "gc/free_cell.h"
#include "gc/mark_sweep/size_classes.h"

namespace kiln::gc {
namespace {

// For few gaps or long ones.
uintptr_t link_gap_by_gap(AddressRange block, size_t cell_size, Bitmap survivors) {
  uintptr_t first = 0;
  uintptr_t last = 0;
  const auto lead_to = [&](uintptr_t cell) { last == 0 ? void(first = cell) : link_free_cell(last, cell_size, cell); };
  for (uintptr_t cell = block.begin; cell < block.end;) {
    const uintptr_t survivor = survivors.find(bit_of(cell), bit_of(block.end), true) * kObjectAlignment;
    if (survivor != cell) {
      std::memset(pointer_to<void>(cell), 0, survivor - cell);
      lead_to(cell);
      last = survivor - cell_size;
    }
    cell = survivor + cell_size;
  }
  lead_to(end_for_list_with_gaps(block.begin));
  return first;
}

// Among small cells, scattered survivors would cost a mispredicted branch or two each. These loops have none.
template <size_t kCellSize>
uintptr_t link_cell_by_cell(AddressRange block, Bitmap survivors) {
  std::array<int16_t, kSmallestBlock / kCellSize + 1> offsets;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  size_t count = 0;
  for (size_t offset = 0; offset < block.size(); offset += kCellSize) {
    offsets[count] = static_cast<int16_t>(offset);
    count += !survivors.test(bit_of(block.begin + offset));
  }
  offsets[count] = static_cast<int16_t>(end_for_list_with_gaps(block.begin) - block.begin);
  for (size_t index = 0; index < count; ++index) {
    const uintptr_t cell = block.begin + offsets[index];
    std::memset(pointer_to<void>(cell + sizeof(FreeCell)), 0, kCellSize - sizeof(FreeCell));
    link_free_cell(cell, kCellSize, block.begin + offsets[index + 1]);
  }
  return block.begin + offsets[0];
}

constexpr auto kCellLinkers = []<size_t... kSizeClass>(std::index_sequence<kSizeClass...>) {
  return std::array{link_cell_by_cell<kCellSizes[kSizeClass]>...};
}
(std::make_index_sequence<8>());

constexpr size_t kCellsPerMisprediction = 16;  // linking so many cells takes as long as one more gap

}  // namespace

Mutator::Cursor link_gaps(AddressRange block, size_t cell_size, Bitmap survivors, size_t survivor_count) {
  const size_t size_class = kSizeClassByWords[cell_size / kObjectAlignment];
  const bool is_crowded = survivor_count * kCellsPerMisprediction * cell_size > block.size();
  return {size_class < kCellLinkers.size() && is_crowded ? kCellLinkers[size_class](block, survivors)
                                                         : link_gap_by_gap(block, cell_size, survivors),
          end_for_list_with_gaps(block.begin)};
}

}  // namespace kiln::gc
