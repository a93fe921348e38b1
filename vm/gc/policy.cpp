#include "gc/policy.h"

#include <sys/mman.h>

#include <algorithm>

#include "base/flags.h"

namespace kiln::gc {

size_t headroom(size_t live, size_t wanted) {
  constexpr size_t kLeast = 12 * kMB;
  return std::max({wanted, kLeast, flags.InitialHeapSize - std::min(live, flags.InitialHeapSize)});
}

// Huge pages are several times cheaper to touch, per byte, and make tracing miss the TLB less. But a short program
// should not pay for 2 MB of which it uses little, so the start of the heap has small pages.
void prefer_huge_pages(AddressRange unused) {
  const uintptr_t begin = align_up(unused.begin + 3 * kHugePageSize, kHugePageSize);
  madvise(pointer_to<void>(begin), unused.end - begin, MADV_HUGEPAGE);
}

}  // namespace kiln::gc
