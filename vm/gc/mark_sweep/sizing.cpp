#include "gc/mark_sweep/sizing.h"

#include <algorithm>

#include "gc/policy.h"

namespace kiln::gc {
namespace {

constexpr size_t kFirstNursery = kMB;      // for a short program, collecting is cheaper than touching fresh memory
constexpr size_t kUsualNursery = 4 * kMB;  // stays in the cache, and keeps a pause short even if everything survives
constexpr size_t kLargestNursery = 8 * kMB;

// In the marker's units. A pause of this much work takes about a millisecond.
constexpr size_t kLongPause = 128 * kKB;
// If a pause traces more than one object for so many bytes allocated, objects deserve more time to die.
constexpr size_t kBytesPerWork = 1024;
// Every pause reads all of a deep stack, so pauses must grow rarer as it grows, or a recursion takes quadratic time.
constexpr size_t kBytesPerRoot = 128;

// Old objects may die while none are added. Their references must still be cleared some day, and their memory given
// back, so a marking also begins when the program has allocated this many times their size.
constexpr size_t kIdleMarkingFactor = 64;

// Small programs often take for granted that no reference is cleared before they call System.gc().
constexpr size_t kBytesBeforeClearing = 16 * kMB;

}  // namespace

Sizing::Sizing(size_t limit) : limit_(limit), nursery_(kFirstNursery) {}

bool Sizing::wants_marking(size_t old_bytes) const {
  return old_bytes > live_ + (goal_ - live_) * 3 / 4 ||
         allocated_ - allocated_before_marking_ > kIdleMarkingFactor * std::max(old_bytes, kMB);
}

size_t Sizing::worth_keeping() const { return (limit_ - room_ + goal_ - live_ + nursery_) * 9 / 8; }

bool Sizing::is_tight() const { return room_ < limit_ / 8; }

Referents Sizing::young_policy() const {
  return allocated_ < kBytesBeforeClearing ? Referents::KeepAll : Referents::KeepSoft;
}

size_t Sizing::largest_nursery() const {
  return std::clamp(std::min(kUsualNursery + live_ / 8, room_ / 4), 256 * kKB, kLargestNursery);
}

void Sizing::after_young_collection(size_t work, size_t roots) {
  allocated_ += nursery_;
  if (work > kLongPause) {
    nursery_ = std::max(nursery_ / 2, kUsualNursery / 2);
  } else if (work < kLongPause / 2 && (nursery_ < kUsualNursery || work * kBytesPerWork > nursery_)) {
    nursery_ += nursery_ / 8;
  }
  nursery_ = std::max(std::min(nursery_, largest_nursery()), std::min(roots * kBytesPerRoot, room_ / 4));
}

void Sizing::after_whole_collection(size_t live, size_t held) {
  allocated_before_marking_ = allocated_;
  live_ = live;
  room_ = limit_ - std::min(held, limit_);
  goal_ = live + std::min(wanted_headroom(live), std::max(room_ * 2 / 3, limit_ / 32));
  nursery_ = std::min(nursery_, largest_nursery());
}

}  // namespace kiln::gc
