#include "gc/mark_sweep/sizing.h"

#include <algorithm>

#include "gc/policy.h"

namespace kiln::gc {
namespace {

constexpr size_t kFirstNursery = kMB;      // for a short program, collecting is cheaper than touching fresh memory
constexpr size_t kUsualNursery = 4 * kMB;  // stays in the cache, and keeps a pause short even if everything survives
constexpr size_t kLargestNursery = 16 * kMB;

// In the marker's units. A pause of this much work takes about a millisecond.
constexpr size_t kLongPause = 192 * kKB;
constexpr size_t kShortPause = kLongPause / 2;
// If a pause traces more than one object for so many bytes allocated, objects deserve more time to die.
constexpr size_t kBytesPerWork = 1024;
// Every pause reads all of a deep stack, so pauses must grow rarer as it grows, or a recursion takes quadratic time.
constexpr size_t kBytesPerRoot = 128;

// The growth of the heap pays for the next marking. A heap of few, large objects is cheap to mark, and is kept tighter.
constexpr size_t kHeadroomPerWork = 16;

// Old objects may die while none are added. Their references must still be cleared some day, and their memory given
// back, so a marking also begins when the program has allocated this many times their size.
constexpr size_t kIdleMarkingFactor = 64;

// One survivor keeps its whole block from other size classes. If the free cells of such blocks come to more than this
// share of -Xmx, the rest is not counted against it, or a program with little live data could run out of memory.
constexpr size_t kCountedWasteShare = 4;
constexpr size_t kLargestLoanFactor = 2;  // gc/layout.h leaves addresses for it

// Small programs often take for granted that no reference is cleared before they call System.gc().
constexpr size_t kBytesBeforeClearing = 16 * kMB;

}  // namespace

Sizing::Sizing(size_t limit) : limit_(limit), nursery_(kFirstNursery) {}

bool Sizing::wants_marking(size_t old_bytes) const {
  return old_bytes > live_ + headroom_ * 3 / 4 ||
         allocated_ - allocated_before_marking_ > kIdleMarkingFactor * std::max(old_bytes, kMB);
}

size_t Sizing::worth_keeping() const { return (page_limit() - room_ + headroom_ + nursery_) * 9 / 8; }

bool Sizing::is_tight() const { return room_ < limit_ / 8; }

Referents Sizing::young_policy() const {
  return allocated_ < kBytesBeforeClearing ? Referents::KeepAll : Referents::KeepSoft;
}

size_t Sizing::largest_nursery() const {
  return std::clamp(std::min(2 * kUsualNursery + live_ / 4, room_ / 4), 256 * kKB, kLargestNursery);
}

void Sizing::after_young_collection(size_t work, size_t roots) {
  allocated_ += nursery_;
  usual_work_ = (3 * usual_work_ + work) / 4;
  const size_t recent_work = std::max(usual_work_, work);
  const bool has_many_survivors = usual_work_ * kBytesPerWork > nursery_;
  if (std::min(usual_work_, work) > kLongPause) {
    nursery_ = std::max(nursery_ * 3 / 4, kUsualNursery / 2);
  } else if (nursery_ < kUsualNursery ? recent_work < kLongPause : has_many_survivors && recent_work < kShortPause) {
    nursery_ += nursery_ / 8;
  }
  nursery_ = std::max(std::min(nursery_, largest_nursery()), std::min(roots * kBytesPerRoot, room_ / 4));
}

void Sizing::after_whole_collection(size_t live, size_t held, size_t work) {
  allocated_before_marking_ = allocated_;
  is_growing_ = live > live_ + live_ / 8;
  live_ = live;
  const size_t counted = live + limit_ / kCountedWasteShare;
  loan_ = std::min(held - std::min(held, counted), kLargestLoanFactor * limit_);
  room_ = page_limit() - std::min(held, page_limit());
  const size_t wanted = std::clamp(work * kHeadroomPerWork, live / 4, live * 3 / 4);
  headroom_ = std::min(headroom(live, wanted), std::max(room_ * 2 / 3, limit_ / 32));
  nursery_ = std::min(nursery_, largest_nursery());
}

}  // namespace kiln::gc
