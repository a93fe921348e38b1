#pragma once

#include <atomic>
#include <span>

#include "base/arena.h"
#include "model/class.h"

namespace kiln {

// The classes of one namespace, by name. Most references to a class find it here, so a search takes no lock and mostly
// reads one word. That is safe because entries are never removed, and an outgrown array stays in the arena.
class ClassTable {
 public:
  explicit ClassTable(Arena& arena) : arena_(arena) {}

  Class* find(Symbol name) const;
  void add(Class& klass);  // needs the loading lock; the name must be new

 private:
  // Open addressing. A bucket is 0, or holds a name above the address of its class: both lie below 2 GB.
  using Bucket = std::atomic<uint64_t>;
  using Buckets = std::span<Bucket>;

  static Bucket& bucket_of(Buckets buckets, uint32_t name);
  void grow();

  Arena& arena_;
  std::atomic<const Buckets*> buckets_ = nullptr;
  size_t count_ = 0;
};

}  // namespace kiln
