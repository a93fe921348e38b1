// When to collect. The heap sizes itself from the live data and from the work that collections take. It counts work
// rather than time, so that a program's log is much the same on every run.
#pragma once

#include <cstddef>

#include "gc/references.h"

namespace kiln::gc {

class Sizing {
 public:
  explicit Sizing(size_t limit);

  // Bytes to allocate between two young collections.
  size_t nursery() const { return nursery_; }
  // Whether a marking of the whole heap should begin, and whether one that is under way should be over by now.
  bool wants_marking(size_t old_bytes) const;
  bool is_marking_late(size_t old_bytes) const { return old_bytes > live_ + headroom_ * 5 / 4; }
  // The most bytes of pages that may be in use: -Xmx, or more while the heap is badly fragmented.
  size_t page_limit() const { return limit_ + loan_; }
  bool is_growing() const { return is_growing_; }
  // Committed memory beyond this is not likely to be needed soon.
  size_t worth_keeping() const;
  // So little is free that every free cell should be used.
  bool is_tight() const;

  Referents young_policy() const;
  Referents whole_policy() const { return is_tight() ? Referents::KeepNone : Referents::KeepSoft; }

  void after_young_collection(size_t work, size_t roots);
  // `held` is the size of the blocks that the live objects lie in, and `work` is what marking them took.
  void after_whole_collection(size_t live, size_t held, size_t work);

 private:
  size_t largest_nursery() const;

  size_t limit_;
  size_t nursery_;
  size_t usual_work_ = 0;  // of a young collection: a moving average
  size_t live_ = 0;
  bool is_growing_ = true;
  size_t loan_ = 0;
  size_t room_ = 0;
  size_t headroom_ = 0;
  size_t allocated_ = 0;  // in whole nurseries, since the start
  size_t allocated_before_marking_ = 0;
};

}  // namespace kiln::gc
