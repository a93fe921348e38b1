#pragma once

#include "base/address_space.h"

namespace kiln::gc {

// Has a thread of its own touch this untouched part of the heap. The system's clearing of fresh pages can be a third of
// the time of a program whose heap grows, and this way another core does it. A later request replaces a waiting one.
void prefault(AddressRange range);

}  // namespace kiln::gc
