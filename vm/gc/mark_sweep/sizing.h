// When to collect. The heap sizes itself from the live data and from the work that collections take. It counts work
// rather than time, so that a program's log is much the same on every run.
#pragma once

#include <cstddef>

namespace kiln::gc {

class Sizing {
 public:
  explicit Sizing(size_t limit);

  // Bytes to allocate between two young collections.
  size_t nursery() const { return nursery_; }
  // The size of the old objects at which a marking of the whole heap should begin, and that by which it should be over.
  size_t marking_threshold() const { return marking_threshold_; }
  size_t goal() const { return goal_; }
  // Committed memory beyond this is not likely to be needed soon.
  size_t worth_keeping() const { return (goal_ + nursery_) * 5 / 4; }
  // So little is free that soft references should go, and every free cell be used.
  bool is_tight() const { return is_tight_; }

  void after_young_collection(size_t work, size_t roots);
  // `held` is the size of the blocks that the live objects lie in.
  void after_whole_collection(size_t live, size_t held);

 private:
  size_t limit_;
  size_t nursery_;
  size_t largest_nursery_ = 0;
  size_t room_ = 0;
  size_t marking_threshold_ = 0;
  size_t goal_ = 0;
  bool is_tight_ = false;
};

}  // namespace kiln::gc
