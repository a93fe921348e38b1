// The values that fields and array elements are known to hold at one point, so that loading them again is needless.
// It is an immutable list: a copy costs nothing, and the paths out of a branch share their past.
#pragma once

#include "base/function_ref.h"
#include "c1/hir/uses.h"

namespace kiln::c1 {

// Whether a store to one of the places may change what the other holds.
inline bool are_in_one_region(const Place& first, const Place& second) {
  return first.region == second.region && first.field == second.field && first.stored == second.stored;
}

// Whether an access that is not typed as the place is may still reach it.
inline bool is_overlaid(const Place& place, const Place& other) {
  return other.region == Region::Raw && place.region == Region::Element && place.stored != BasicType::Reference;
}

// Whether only the stores that the graph shows can change the place, and no call or other thread does.
inline bool is_settled(const Place& place) {
  return place.field != nullptr && place.field->is_trusted_final && !place.field->access.is_static();
}

// Whether the access is one that is told apart from others by its address.
bool is_tracked(const Node* access);
bool is_same_address(const Node* first, const Node* second);
bool may_overlap(const Node* first, const Node* second);

class KnownMemory {
 public:
  // The Load or Store that tells what `load` gives, or null.
  Node* find(const Node* load) const;

  // Takes note of what the node does to memory, or shows about it.
  void pass(Arena& arena, Node* node);
  void forget_if(Arena& arena, FunctionRef<bool(const Node* access)> is_stale);
  void intersect(Arena& arena, KnownMemory other);

 private:
  struct Entry {
    Node* access;
    const Entry* next;
  };

  const Entry* first_ = nullptr;
};

}  // namespace kiln::c1
