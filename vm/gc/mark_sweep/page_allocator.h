// Hands out ranges of whole pages, the lowest that fits first. That keeps the heap dense, and gives the same memory,
// still in the cache, to one batch of young objects after another.
//
// Two bitmaps say which pages are used and which are committed: a committed page may have been touched, and any other
// reads as zero and costs nothing. The caller does the locking.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "gc/bitmap.h"

namespace kiln::gc {

using Page = uint32_t;  // an address divided by the page size

inline constexpr Page kFirstPage = kObjectArea.begin / kPageSize;

class PageAllocator {
 public:
  struct Grant {
    Page first = 0;
    size_t dirty_bytes = 0;  // the rest is known to be zero
  };

  void reserve_addresses(AddressRange range);

  std::optional<Grant> allocate(size_t pages);
  void free(Page first, size_t pages);
  // Gives free pages back to the system, the highest first, until at most `bytes` are committed.
  void trim_to(size_t bytes);
  void expect_growth(bool is_expected) { expects_growth_ = is_expected; }
  // Gives all free pages back, and passes over the holes from now on: in a saved heap they would be file pages.
  void seal();

  static bool is_used(Page page) { return kUsed.test(page); }
  Page next_used(Page from) const { return kUsed.find(from, top_, true); }  // top() if there is none
  Page top() const { return top_; }                                         // no page from here on is committed
  size_t used_bytes() const { return used_ * kPageSize; }
  size_t committed_bytes() const { return committed_ * kPageSize; }

 private:
  static constexpr Bitmap kUsed{kUsedPageBits};
  static constexpr Bitmap kCommitted{kCommittedPageBits};

  std::optional<Page> find_free(size_t pages);
  void grow_to(Page end);
  size_t commit(Page first, Page end);
  void release_free_pages(Page begin, Page end);

  Page top_ = kFirstPage;
  Page end_ = kFirstPage;
  size_t used_ = 0;
  size_t committed_ = 0;
  bool expects_growth_ = false;
  // No n free pages in a row start below search_from_[n], so a search does not pass the same small holes again.
  std::array<Page, 32> search_from_{};
  Page lowest_freed_ = kFirstPage;  // since search_from_ was last brought up to date
};

}  // namespace kiln::gc
