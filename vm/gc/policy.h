// The choices that both collectors make alike, so that they can be compared.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/address_space.h"

namespace kiln::gc {

inline constexpr std::string_view kAllocationFailure = "Allocation Failure";

// The stress flags collect whenever threads have asked for a block so many times.
inline constexpr size_t kScavengeInterval = 32;
inline constexpr size_t kFullGCInterval = 512;

// How far the heap may grow beyond `live` bytes before the whole of it is collected again, if -Xmx allows: what the
// collector wants, or more for a small heap or a large -Xms.
size_t headroom(size_t live, size_t wanted);

inline constexpr size_t kHugePageSize = 2 * kMB;
void prefer_huge_pages(AddressRange unused);

}  // namespace kiln::gc
