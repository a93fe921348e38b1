#include "base/address_space.h"

#include <sys/mman.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace kiln {

void reserve(AddressRange range, Access access, const char* purpose) {
  const int protection = PROT_READ | PROT_WRITE | (access == Access::Code ? PROT_EXEC : 0);
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
  if (mmap(pointer_to<void>(range.begin), range.size(), protection, flags, -1, 0) != MAP_FAILED) return;
  std::printf("Error occurred during initialization of VM\nCould not reserve %zu KB for %s: %s\n", range.size() / kKB,
              purpose, std::strerror(errno));
  std::fflush(stdout);
  std::_Exit(1);
}

void release(AddressRange range) { madvise(pointer_to<void>(range.begin), range.size(), MADV_DONTNEED); }

}  // namespace kiln
