#pragma once

#include <cstdint>

#include "gc/bitmap.h"

namespace kiln::gc {

// Zeroes the cells of `block` that hold no survivor, and links them (gc/free_cell.h). Returns the first; the last leads
// to the end of the block.
uintptr_t link_gaps(AddressRange block, size_t cell_size, Bitmap survivors, size_t survivor_count);

}  // namespace kiln::gc
