#pragma once

#include <cstdlib>
#include <utility>

#include "base/check.h"
#include "model/object.h"

namespace kiln::gc {

// A stack of grey objects. Unlike a vector's, its growth never takes its address, so the marker's loop can hold it in
// registers.
class WorkList {
 public:
  WorkList() = default;
  WorkList(WorkList&& other) noexcept : state_(std::exchange(other.state_, {})) {}
  WorkList& operator=(WorkList&& other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  ~WorkList() { std::free(state_.bottom); }

  bool is_empty() const { return state_.top == state_.bottom; }
  Object* pop() { return expand(*--state_.top); }
  void push(Compressed object) {
    if (state_.top == state_.end) [[unlikely]]
      state_ = grown(state_.bottom, state_.top - state_.bottom);
    *state_.top++ = object;
  }
  void clear() { state_.top = state_.bottom; }

 private:
  struct State {
    Compressed* bottom = nullptr;
    Compressed* top = nullptr;
    Compressed* end = nullptr;
  };

  [[gnu::noinline]] static State grown(Compressed* old_bottom, size_t size) {
    const size_t capacity = 2 * size + 1024;
    auto* bottom = static_cast<Compressed*>(std::realloc(old_bottom, capacity * sizeof(Compressed)));
    if (bottom == nullptr) fatal("out of native memory for the garbage collector's work list");
    return {bottom, bottom + size, bottom + capacity};
  }

  State state_;
};

}  // namespace kiln::gc
