#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/open_addressing.h"
#include "base/symbol.h"

namespace kiln {

// Finds a class's field or method by name and descriptor in constant time: an open hash table of positions.
class MemberIndex {
 public:
  template <typename Member>
  void build(Arena& arena, std::span<Member> members) {
    if (members.empty()) return;
    buckets_ = arena.make_array<uint16_t>(std::bit_ceil(2 * members.size()));
    uint16_t position = 0;
    for (const Member& member : members) bucket_of(members, member.name, member.descriptor) = ++position;
  }

  template <typename Member>
  Member* find(std::span<Member> members, Symbol name, Symbol descriptor) const {
    const uint16_t position = members.empty() ? 0 : bucket_of(members, name, descriptor);
    return position == 0 ? nullptr : &members[position - 1];
  }

 private:
  // The bucket that holds the member, or the empty one where it belongs.
  template <typename Member>
  uint16_t& bucket_of(std::span<Member> members, Symbol name, Symbol descriptor) const {
    for (size_t probe = (name.id() + uint64_t{descriptor.id()} * 0x10001) * kGoldenRatio >> 40;; ++probe) {
      uint16_t& bucket = buckets_[probe & (buckets_.size() - 1)];
      if (bucket == 0) return bucket;
      if (const Member& member = members[bucket - 1]; member.name == name && member.descriptor == descriptor) {
        return bucket;
      }
    }
  }

  std::span<uint16_t> buckets_;  // positions count from 1; 0 is empty
};

}  // namespace kiln
