#include "base/address_space.h"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

#include "base/image_memory.h"
#include "base/start_failure.h"
#include "base/text.h"

namespace kiln {

namespace {

constexpr int kZeroed = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

std::vector<AddressRange>& image_ranges() {
  static auto& ranges = *new std::vector<AddressRange>;
  return ranges;
}

void map(AddressRange range, Access access, int options, const char* purpose, int file = -1, size_t offset = 0) {
  const int protection = PROT_READ | PROT_WRITE | (access == Access::Code ? PROT_EXEC : 0);
  void* start = pointer_to<void>(range.begin);
  if (mmap(start, range.size(), protection, options, file, static_cast<off_t>(offset)) != MAP_FAILED) return;
  fail_to_start(format("Could not reserve %zu KB for %s: %s", range.size() / kKB, purpose, std::strerror(errno)));
}

}  // namespace

void reserve(AddressRange range, Access access, const char* purpose) {
  for (const AddressRange saved : image_ranges()) {
    if (saved.end <= range.begin || saved.begin >= range.end) continue;
    if (saved.begin > range.begin) map({range.begin, saved.begin}, access, kZeroed | MAP_FIXED_NOREPLACE, purpose);
    range.begin = std::min(saved.end, range.end);
  }
  if (range.size() != 0) map(range, access, kZeroed | MAP_FIXED_NOREPLACE, purpose);
}

void release(AddressRange range) {
  madvise(pointer_to<void>(range.begin), range.size(), MADV_DONTNEED);
  // Pages of the image would now read as the file has them.
  for (const AddressRange saved : image_ranges()) {
    const AddressRange both{std::max(range.begin, saved.begin), std::min(range.end, saved.end)};
    if (both.begin < both.end) map(both, Access::Data, kZeroed | MAP_FIXED, "memory that the start-up image had");
  }
}

bool is_image_mapped() { return !image_ranges().empty(); }

void map_from_image(AddressRange range, Access access, int file, size_t offset) {
  map(range, access, MAP_PRIVATE | MAP_FIXED_NOREPLACE, "the start-up image", file, offset);
  image_ranges().push_back(range);
}

}  // namespace kiln
