#include "gc/mark_sweep/space.h"

#include <cstring>
#include <mutex>

#include "base/image_memory.h"
#include "gc/mark_sweep/gaps.h"
#include "gc/mark_sweep/size_classes.h"
#include "gc/remembered_set.h"
#include "model/class.h"

namespace kiln::gc {
namespace {

constexpr uint8_t kLargeObject = Mutator::kSizeClasses;  // in place of a size class

// Opening a block costs about the same however few cells it yields.
constexpr size_t kLeastFreeShare = 4;

static_assert(kCellSizes[kSizeClassByWords[Array::size_for(kShortestCardedArray, 4) / 8]] > 8 * kCardSize,
              "from here on, the steps between size classes are whole cards");

}  // namespace

// The block table has one of these for each page. Only `first` means anything for the later pages of a block.
struct Space::Block {
  static Block& at(Page page) { return pointer_to<Block>(kBlockTable.origin)[page]; }

  bool is_large() const { return size_class == kLargeObject; }
  uintptr_t begin() const { return first * kPageSize; }
  uint32_t bytes_of_small() const { return pages * kPageSize; }
  size_t cell_size() const { return is_large() ? pages * kPageSize : kCellSizes[size_class]; }
  size_t cells() const { return is_large() ? 1 : bytes_of_small() / kCellSizes[size_class]; }
  size_t end_bit() const { return is_large() ? bit_of(begin()) + 1 : bit_of(begin() + bytes_of_small()); }

  Page first;
  uint32_t pages;
  Page next;           // in its list
  uint16_t old_cells;  // as of its last sweep
  uint8_t size_class;
  bool is_open : 1;
  bool epoch : 1;
};

void Space::create(size_t limit) {
  static_assert(sizeof(Block) == 16, "gc/layout.h sizes the block table");
  if (!is_image_mapped()) {
    std::construct_at(this);
    create_remembered_set();
  }
  pages_.reserve_addresses(object_range_for(limit));
  reserve(table_range_for(limit), Access::Data, "the garbage collector's tables");
}

void Space::give_cells(Mutator::Cursor& cells, size_t size_class, size_t limit) {
  std::unique_lock guard(lock_);
  PageAllocator::Grant grant{partly_empty_[size_class]};
  if (grant.first != 0) {
    partly_empty_[size_class] = Block::at(grant.first).next;
    prefetch_block(partly_empty_[size_class]);
  } else if (const auto made = make_block(kBlockPages[size_class], size_class, limit)) {
    grant = *made;
  } else {
    return;
  }
  Block& block = Block::at(grant.first);
  // A thread's first block of a size class does not count, or many threads would use up the nursery by waking.
  const size_t free_bytes = open(block);
  if (cells.end != 0) allocated_bytes_ += free_bytes;
  guard.unlock();

  const AddressRange range{block.begin(), block.begin() + block.cells() * block.cell_size()};
  if (block.old_cells == 0) {
    std::memset(pointer_to<void>(range.begin), 0, grant.dirty_bytes);
    cells = {range.begin, range.end};
  } else {
    cells = link_gaps(range, block.cell_size(), old_, block.old_cells);
  }
}

void* Space::allocate_large(size_t bytes, size_t counted, size_t limit) {
  std::unique_lock guard(lock_);
  const auto grant = make_block(align_up(bytes, kPageSize) / kPageSize, kLargeObject, limit);
  if (!grant) return nullptr;
  Block& block = Block::at(grant->first);
  open(block);
  allocated_bytes_ += counted;
  guard.unlock();
  return std::memset(pointer_to<void>(block.begin()), 0, std::min(bytes, grant->dirty_bytes));
}

void Space::retire(const Mutator& mutator) {
  const std::lock_guard guard(lock_);
  for (const Mutator::Cursor& cells : mutator.cells) allocated_bytes_ += cells.end == 0 ? 0 : kSmallestBlock;
}

std::optional<PageAllocator::Grant> Space::make_block(size_t pages, uint8_t size_class, size_t limit) {
  if (pages_.used_bytes() + pages * kPageSize > limit) return std::nullopt;
  const auto grant = pages_.allocate(pages);
  if (!grant) return std::nullopt;
  if (pages_.committed_bytes() > limit) pages_.trim_to(limit);

  const Page first = grant->first;
  Block::at(first) = {.first = first, .pages = static_cast<uint32_t>(pages), .size_class = size_class, .epoch = epoch_};
  for (Page page = first + 1; page < first + pages; ++page) Block::at(page).first = first;
  return grant;
}

size_t Space::open(Block& block) {
  block.is_open = true;
  block.next = std::exchange(open_, block.first);
  const size_t free_bytes = (block.cells() - block.old_cells) * block.cell_size();
  open_bytes_ += free_bytes;
  return free_bytes;
}

Object* Space::object_at(uintptr_t address) const {
  if (address < kObjectArea.begin || address / kPageSize >= pages_.top()) return nullptr;
  const Page page = address / kPageSize;
  if (!PageAllocator::is_used(page)) return nullptr;
  const Block& block = Block::at(Block::at(page).first);
  const size_t index = (address - block.begin()) / block.cell_size();
  if (index >= block.cells()) return nullptr;
  // Opening a block wiped its dead objects, so there a class is proof of life. Elsewhere it may be a leftover.
  auto* object = pointer_to<Object>(block.begin() + index * block.cell_size());
  return old_.test(bit_of(object)) || (block.is_open && object->class_address != 0) ? object : nullptr;
}

void Space::clear_marks() { marks_.fill(bit_of(kObjectArea.begin), bit_of(pages_.top() * kPageSize), false); }

void Space::sweep(Block& block) {
  const size_t survivors = old_.count(bit_of(block.begin()), block.end_bit());
  old_bytes_ += (survivors - block.old_cells) * block.cell_size();  // wraps around if it falls
  block.old_cells = survivors;
  if (survivors == 0) return pages_.free(block.first, block.pages);

  const size_t free_cells = block.cells() - survivors;
  if (free_cells != 0 && (is_thrifty_ || free_cells * kLeastFreeShare >= block.cells())) {
    block.next = std::exchange(partly_empty_[block.size_class], block.first);
  }
}

// Allocation has pushed the tables out of the cache since they were last read.
void Space::prefetch_block(Page page) const {
  constexpr size_t kBitsPerLine = 512;
  __builtin_prefetch(&Block::at(page));
  for (size_t bit = 0; bit < bit_of(kSmallestBlock); bit += kBitsPerLine) old_.prefetch(bit_of(page * kPageSize) + bit);
}

void Space::sweep_open_blocks() {
  while (open_ != 0) {
    Block& block = Block::at(open_);
    open_ = block.next;
    block.is_open = false;
    prefetch_block(open_);
    sweep(block);
  }
  open_bytes_ = allocated_bytes_ = 0;
}

void Space::adopt_marks(bool thrifty) {
  for (; open_ != 0; open_ = Block::at(open_).next) Block::at(open_).is_open = false;
  open_bytes_ = allocated_bytes_ = 0;
  partly_empty_ = {};
  std::swap(old_, marks_);
  epoch_ = !epoch_;
  is_thrifty_ = thrifty;
  sweep_from_ = kFirstPage;
}

bool Space::sweep_some(size_t blocks) {
  const std::lock_guard guard(lock_);
  for (; is_sweeping() && blocks != 0; --blocks) {
    const Page page = pages_.next_used(sweep_from_);
    if (page == pages_.top()) {
      sweep_from_ = 0;
      return true;
    }
    Block& block = Block::at(Block::at(page).first);
    sweep_from_ = block.first + block.pages;
    if (block.epoch == epoch_) continue;  // made since the sweep began
    block.epoch = epoch_;
    marks_.fill(bit_of(block.begin()), block.end_bit(), false);
    sweep(block);
  }
  return false;
}

void Space::plan(size_t committed_bytes, bool is_growing) {
  const std::lock_guard guard(lock_);
  pages_.expect_growth(is_growing);
  pages_.trim_to(committed_bytes);
}

std::vector<AddressRange> Space::seal() {
  pages_.seal();
  partly_empty_ = {};  // allocating among saved objects would make the process copy their pages
  for (Page page = kFirstPage; (page = pages_.next_used(page)) != pages_.top(); page += Block::at(page).pages) {
    wipe_free_space(Block::at(page));
  }
  const uintptr_t top = pages_.top() * kPageSize;
  const SideTable& old_bits = old_ == Bitmap(kFirstObjectBits) ? kFirstObjectBits : kSecondObjectBits;
  return {{kObjectArea.begin, top},
          kUsedPageBits.part_below(top),
          kCommittedPageBits.part_below(top),
          kBlockTable.part_below(top),
          old_bits.part_below(top)};
}

void Space::wipe_free_space(const Block& block) const {
  for (size_t index = 0; index < block.cells(); ++index) {
    const uintptr_t cell = block.begin() + index * block.cell_size();
    const size_t kept = old_.test(bit_of(cell)) ? size_of(*pointer_to<Object>(cell)) : 0;
    std::memset(pointer_to<void>(cell + kept), 0, block.cell_size() - kept);
  }
}

}  // namespace kiln::gc
