#include "runtime/loading/class_table.h"

#include "base/open_addressing.h"

namespace kiln {

namespace {

constexpr size_t kFirstSize = 16;

uint32_t name_in(uint64_t entry) { return entry >> 32; }

}  // namespace

// The bucket that holds the name, or the empty one where it belongs.
ClassTable::Bucket& ClassTable::bucket_of(Buckets buckets, uint32_t name) {
  for (size_t probe = name * kGoldenRatio >> 32;; ++probe) {
    Bucket& bucket = buckets[probe & (buckets.size() - 1)];
    if (const uint64_t entry = bucket; entry == 0 || name_in(entry) == name) return bucket;
  }
}

Class* ClassTable::find(Symbol name) const {
  const Buckets* buckets = buckets_;
  // Another thread may have filled an empty bucket since, with another name.
  const uint64_t entry = buckets == nullptr ? 0 : bucket_of(*buckets, name.id()).load();
  return name_in(entry) == name.id() ? pointer_to<Class>(static_cast<uint32_t>(entry)) : nullptr;
}

void ClassTable::add(Class& klass) {
  if (buckets_ == nullptr || count_ == buckets_.load()->size() / 2) grow();
  bucket_of(*buckets_, klass.name.id()) = uint64_t{klass.name.id()} << 32 | address_of(&klass);
  ++count_;
}

void ClassTable::grow() {
  const Buckets old = buckets_ == nullptr ? Buckets() : *buckets_;
  const Buckets larger = arena_.make_array<Bucket>(old.empty() ? kFirstSize : 2 * old.size());
  for (const uint64_t entry : old) {
    if (entry != 0) bucket_of(larger, name_in(entry)) = entry;
  }
  buckets_ = arena_.make<Buckets>(larger);
}

}  // namespace kiln
