// The memory of the mark-sweep collector: who owns each page, and which cells are free.
//
// A block is a few pages, cut into cells of one size class, or the pages of one large object. The `old` bitmap has a
// bit for each object that survived a collection. Every other cell of a closed block is free, so sweeping never touches
// an object: it counts a block's bits, and frees the block or lists it as partly empty. Only when a thread opens a
// block to allocate in it are the gaps between old objects zeroed and linked.
//
//   free pages  --open-->  open  --sweep after the next collection-->  free pages, partly empty, or full
//   partly empty  --open-->  open
//
// Marking the whole heap fills a second bitmap, `marks`, which then takes the place of `old`. After that every block
// needs sweeping again; allocating threads do it a little at a time.
//
// A Space is plain data. Its lock is never held across a safepoint, so a pause finds it free.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/spin_lock.h"
#include "gc/bitmap.h"
#include "gc/mark_sweep/page_allocator.h"
#include "gc/mutator.h"

namespace kiln::gc {

class Space {
 public:
  // Starts an empty heap, or goes on with that of the start-up image.
  void create(size_t limit);

  // The first two fail if the pages in use would exceed `limit`. Any thread may call them.
  void give_cells(Mutator::Cursor& cells, size_t size_class, size_t limit);
  void* allocate_large(size_t bytes, size_t counted, size_t limit);  // `counted` is added to allocated_bytes()
  void retire(const Mutator& mutator);

  // The old or newly allocated object that `address` points into, or null. With the world stopped.
  Object* object_at(uintptr_t address) const;

  Bitmap old() const { return old_; }
  Bitmap marks() const { return marks_; }  // all clear, unless a marking or a sweep is under way
  void clear_marks();

  // With the world stopped, once the mutators have given up their cells and the survivors are marked.
  void sweep_open_blocks();
  // Makes `marks` the old objects. A thrifty sweep also lists blocks that have too few free cells to be worth opening.
  void adopt_marks(bool thrifty);

  bool is_sweeping() const { return sweep_from_ != 0; }
  bool sweep_some(size_t blocks);  // true if this call finished the sweep

  // Gives back the free pages beyond `committed_bytes`. Only a growing heap is touched ahead of the program.
  void plan(size_t committed_bytes, bool is_growing);
  // Wipes all that is free, and returns the memory that is not zero. Every block is closed and swept.
  std::vector<AddressRange> seal();

  size_t old_bytes() const { return old_bytes_; }              // counts dead objects until they are swept
  size_t allocated_bytes() const { return allocated_bytes_; }  // since the last collection
  size_t used_bytes() const { return old_bytes_ + open_bytes_; }
  size_t block_bytes() const { return pages_.used_bytes(); }
  size_t committed_bytes() const { return pages_.committed_bytes(); }

 private:
  struct Block;

  std::optional<PageAllocator::Grant> make_block(size_t pages, uint8_t size_class, size_t limit);
  size_t open(Block& block);
  void prefetch_block(Page page) const;
  void sweep(Block& block);
  void wipe_free_space(const Block& block) const;

  SpinLock lock_;
  PageAllocator pages_;
  Bitmap old_{kFirstObjectBits};
  Bitmap marks_{kSecondObjectBits};

  // Lists of blocks, by their first pages; 0 ends a list.
  Page open_ = 0;
  std::array<Page, Mutator::kSizeClasses> partly_empty_{};

  Page sweep_from_ = 0;
  bool epoch_ = false;  // flips with the bitmaps; a block of the other epoch awaits its sweep
  bool is_thrifty_ = false;

  size_t old_bytes_ = 0;
  size_t open_bytes_ = 0;  // what was free in the open blocks
  size_t allocated_bytes_ = 0;
};

}  // namespace kiln::gc
