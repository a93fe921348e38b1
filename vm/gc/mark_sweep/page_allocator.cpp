#include "gc/mark_sweep/page_allocator.h"

#include "gc/mark_sweep/prefault.h"
#include "gc/policy.h"

namespace kiln::gc {
namespace {

constexpr Page kNoPage = UINT32_MAX;

// A heap that has come this far is likely to go on.
constexpr size_t kGrowingHeap = 16 * kMB;
constexpr size_t kPrefaulted = 2 * kHugePageSize;

}  // namespace

void PageAllocator::reserve_addresses(AddressRange range) {
  reserve(range, Access::Data, "the Java heap");
  prefer_huge_pages({top_ * kPageSize, range.end});
  end_ = range.end / kPageSize;
  expects_growth_ = true;
}

std::optional<PageAllocator::Grant> PageAllocator::allocate(size_t pages) {
  const std::optional<Page> first = find_free(pages);
  if (!first) return std::nullopt;
  const Page end = *first + pages;
  kUsed.fill(*first, end, true);
  used_ += pages;
  if (end > top_) grow_to(end);
  return Grant{*first, commit(*first, end)};
}

void PageAllocator::grow_to(Page end) {
  const uintptr_t untouched = align_up(end * kPageSize, kHugePageSize);
  const bool enters_huge_page = untouched != align_up(top_ * kPageSize, kHugePageSize);
  top_ = end;
  if (enters_huge_page && expects_growth_ && used_bytes() >= kGrowingHeap &&
      untouched + kPrefaulted <= end_ * kPageSize) {
    prefault({untouched, untouched + kPrefaulted});
  }
}

void PageAllocator::free(Page first, size_t pages) {
  kUsed.fill(first, first + pages, false);
  used_ -= pages;
  lowest_freed_ = std::min(lowest_freed_, first);
}

std::optional<Page> PageAllocator::find_free(size_t pages) {
  if (lowest_freed_ != kNoPage) {
    // The freed pages may have joined a hole below them that was too small.
    for (Page size = 0; size < search_from_.size(); ++size) {
      search_from_[size] = std::max(kFirstPage, std::min(search_from_[size], lowest_freed_ - size));
    }
    lowest_freed_ = kNoPage;
  }

  const size_t hint = std::min(pages, search_from_.size() - 1);
  for (size_t first = search_from_[hint];;) {
    first = kUsed.find(first, end_, false);
    if (first + pages > end_) return std::nullopt;
    const size_t obstacle = kUsed.find(first, first + pages, true);
    if (obstacle == first + pages) {
      if (hint == pages) search_from_[hint] = obstacle;
      return first;
    }
    first = obstacle;
  }
}

// Returns the bytes up to the end of the last page that was committed already.
size_t PageAllocator::commit(Page first, Page end) {
  const size_t fresh = end - first - kCommitted.count(first, end);
  if (fresh == 0) return (end - first) * kPageSize;
  Page dirty_end = first;
  for (Page page = first; (page = kCommitted.find(page, end, true)) != end;) {
    page = dirty_end = kCommitted.find(page, end, false);
  }
  kCommitted.fill(first, end, true);
  committed_ += fresh;
  return (dirty_end - first) * kPageSize;
}

void PageAllocator::trim_to(size_t bytes) {
  constexpr Page kStep = kHugePageSize / kPageSize;  // whole huge pages, where they are free
  const size_t wanted = std::max(bytes / kPageSize, used_);
  for (Page end = align_up(top_, kStep); end > kFirstPage && committed_ > wanted; end -= kStep) {
    release_free_pages(end - kStep, end);
  }
}

void PageAllocator::seal() {
  trim_to(0);
  while (top_ > kFirstPage && !kUsed.test(top_ - 1)) --top_;
  search_from_.fill(top_);
  lowest_freed_ = kNoPage;
}

void PageAllocator::release_free_pages(Page begin, Page end) {
  for (Page first = begin; (first = kUsed.find(first, end, false)) != end;) {
    const Page after = kUsed.find(first, end, true);
    if (const size_t dirty = kCommitted.count(first, after); dirty != 0) {
      release({first * kPageSize, after * kPageSize});
      kCommitted.fill(first, after, false);
      committed_ -= dirty;
    }
    first = after;
  }
}

}  // namespace kiln::gc
