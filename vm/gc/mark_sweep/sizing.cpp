#include "gc/mark_sweep/sizing.h"

#include <algorithm>

#include "gc/policy.h"

namespace kiln::gc {
namespace {

constexpr size_t kUsualNursery = 4 * kMB;  // stays in the cache, and keeps a pause short even if everything survives
constexpr size_t kLargestNursery = 16 * kMB;

// In the marker's units. A pause of this much work takes about a millisecond.
constexpr size_t kLongPause = 128 * kKB;
// If a pause traces more than one object for so many bytes allocated, objects deserve more time to die.
constexpr size_t kBytesPerWork = 1024;
// Every pause reads all of a deep stack, so pauses must grow rarer as it grows, or a recursion takes quadratic time.
constexpr size_t kBytesPerRoot = 128;

}  // namespace

Sizing::Sizing(size_t limit) : limit_(limit), nursery_(kUsualNursery) {}

void Sizing::after_young_collection(size_t work, size_t roots) {
  if (work > kLongPause) {
    nursery_ = std::max(nursery_ / 2, kUsualNursery);
  } else if (work * kBytesPerWork > nursery_ && work < kLongPause / 2) {
    nursery_ += nursery_ / 8;
  }
  nursery_ = std::max(std::min(nursery_, largest_nursery_), std::min(roots * kBytesPerRoot, room_ / 4));
}

void Sizing::after_whole_collection(size_t live, size_t held) {
  room_ = limit_ - std::min(held, limit_);
  is_tight_ = room_ < limit_ / 8;
  largest_nursery_ = std::clamp(std::min(kUsualNursery + live / 4, room_ / 4), 256 * kKB, kLargestNursery);
  nursery_ = std::min(nursery_, largest_nursery_);

  const size_t headroom = std::min(wanted_headroom(live), std::max(room_ * 2 / 3, limit_ / 32));
  marking_threshold_ = live + headroom * 3 / 4;
  goal_ = live + headroom;
}

}  // namespace kiln::gc
