#pragma once

#include <vector>

#include "classfile/class_file.h"

namespace kiln::classfile {

// Finds the handlers that cover an instruction without reading the whole exception table. It is a segment tree:
// leaf `size + bci` stands for one offset, node n for nodes 2n and 2n + 1, and each handler is listed at the few
// nodes that make up its range.
class HandlerIndex {
 public:
  explicit HandlerIndex(const Code& code)
      : size_(code.handlers.empty() ? 0 : code.bytecode.size()), first_link_(2 * size_), starts_(size_), links_(1) {
    for (const Handler& handler : code.handlers) {
      starts_[handler.start] = true;
      for (size_t low = size_ + handler.start, high = size_ + handler.end; low < high; low /= 2, high /= 2) {
        if (low % 2 == 1) list(handler, low++);
        if (high % 2 == 1) list(handler, --high);
      }
    }
  }

  bool starts_range(Bci bci) const { return size_ != 0 && starts_[bci]; }

  // In no particular order. The result lasts until the next call.
  const std::vector<const Handler*>& covering(Bci bci) {
    found_.clear();
    for (size_t node = size_ == 0 ? 0 : size_ + bci; node != 0; node /= 2) {
      for (uint32_t link = first_link_[node]; link != 0; link = links_[link].next)
        found_.push_back(links_[link].handler);
    }
    return found_;
  }

 private:
  struct Link {
    const Handler* handler;
    uint32_t next;  // 0 ends the list
  };

  void list(const Handler& handler, size_t node) {
    links_.push_back({&handler, first_link_[node]});
    first_link_[node] = static_cast<uint32_t>(links_.size() - 1);
  }

  size_t size_;
  std::vector<uint32_t> first_link_;
  std::vector<bool> starts_;
  std::vector<Link> links_;
  std::vector<const Handler*> found_;
};

}  // namespace kiln::classfile
