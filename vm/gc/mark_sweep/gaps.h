#pragma once

#include <cstdint>

#include "gc/bitmap.h"
#include "gc/mutator.h"

namespace kiln::gc {

// Zeroes the cells of `block` that hold no survivor, and links them (gc/free_cell.h).
Mutator::Cursor link_gaps(AddressRange block, size_t cell_size, Bitmap survivors, size_t survivor_count);

}  // namespace kiln::gc
