#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>

#include "base/check.h"
#include "model/object.h"

namespace kiln::gc {

// A stack of grey objects. Unlike a vector, it can be filled in place beyond its end.
class WorkList {
 public:
  WorkList() = default;
  WorkList(const WorkList&) = delete;
  WorkList& operator=(const WorkList&) = delete;
  ~WorkList() { std::free(bottom_); }

  bool is_empty() const { return top_ == bottom_; }
  void clear() { top_ = bottom_; }

  // They stay readable until the next push.
  std::span<const Compressed> pop(size_t at_most) {
    const size_t count = std::min<size_t>(at_most, top_ - bottom_);
    top_ -= count;
    return {top_, count};
  }

  void push(Compressed object) {
    *make_room(1) = object;
    ++top_;
  }

  // To push many, write them from where make_room() points, and pass their end to push_up_to().
  Compressed* make_room(size_t count) {
    if (top_ + count > end_) [[unlikely]]
      grow(count);
    return top_;
  }
  void push_up_to(Compressed* top) { top_ = top; }

 private:
  [[gnu::noinline]] void grow(size_t more) {
    const size_t size = top_ - bottom_;
    const size_t capacity = 2 * (size + more) + 1024;
    bottom_ = static_cast<Compressed*>(std::realloc(bottom_, capacity * sizeof(Compressed)));
    if (bottom_ == nullptr) fatal("out of native memory for the garbage collector's work list");
    top_ = bottom_ + size;
    end_ = bottom_ + capacity;
  }

  Compressed* bottom_ = nullptr;
  Compressed* top_ = nullptr;
  Compressed* end_ = nullptr;
};

}  // namespace kiln::gc
