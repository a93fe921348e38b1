// A thread's free cells of one size form a list, in which a cell holds the distance from its own end to the next cell.
// Between neighbours that is 0, so zeroed memory is a list already, and allocating from it is bumping a pointer.
// Survivors are skipped by the same few instructions, with no branch to mispredict however they are scattered.
//
//   | 0 | 0 | 0 | 0 | 0 |                 | 0 | 0 | 2 cells |  old  |  old  | 0 | 1 cell |  old  | back to end |
//   ^ next              ^ end       end ^ ^ next
//
// A list with gaps ends below its first cell. So `next < end` tells generated code that it need not read the gap.
#pragma once

#include <cstdint>
#include <utility>

#include "gc/mutator.h"
#include "model/object.h"

namespace kiln::gc {

// The rest of the cell is zero.
struct FreeCell {
  uint32_t no_class = 0;  // where an object has its class: this is how a free cell is told from a new object
  int32_t gap = 0;
};
static_assert(sizeof(FreeCell) == sizeof(Object));

inline void link_free_cell(uintptr_t cell, size_t cell_size, uintptr_t next) {
  *pointer_to<FreeCell>(cell) = {.gap = static_cast<int32_t>(next - cell - cell_size)};
}

inline uintptr_t end_for_list_with_gaps(uintptr_t block) { return block - kObjectAlignment; }

// A zeroed cell, or null.
inline void* take_free_cell(Mutator::Cursor& cells, size_t cell_size) {
  if (cells.next == cells.end) return nullptr;
  auto* cell = pointer_to<FreeCell>(cells.next);
  cells.next += cell_size + std::exchange(cell->gap, 0);
  return cell;
}

}  // namespace kiln::gc
