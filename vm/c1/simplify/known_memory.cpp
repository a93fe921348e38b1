#include "c1/simplify/known_memory.h"

namespace kiln::c1 {

namespace {

constexpr int kMostEntries = 40;  // older ones are ignored, so that each step takes bounded time

// An index as a value plus a constant.
std::pair<const Node*, int64_t> split(const Node* index) {
  if (index->is_constant()) return {nullptr, index->bits};
  if (index->is(Op::Add) && index->input(1)->is_constant()) return {index->input(0), index->input(1)->bits};
  return {index, 0};
}

}  // namespace

bool is_tracked(const Node* access) {
  return !access->place.is_ordered &&
         (access->place.region == Region::Field || access->place.region == Region::Element);
}

bool is_same_address(const Node* first, const Node* second) {
  return first->input(0) == second->input(0) && first->input(1) == second->input(1) &&
         first->place.offset == second->place.offset && are_in_one_region(first->place, second->place);
}

bool may_overlap(const Node* first, const Node* second) {
  if (is_overlaid(first->place, second->place)) return true;
  if (!are_in_one_region(first->place, second->place) || are_distinct(first->input(0), second->input(0))) return false;
  const auto [first_index, first_offset] = split(first->input(1));
  const auto [second_index, second_offset] = split(second->input(1));
  return first_index != second_index || first_offset == second_offset;
}

Node* KnownMemory::find(const Node* load) const {
  if (!is_tracked(load)) return nullptr;
  int count = 0;
  for (const Entry* entry = first_; entry != nullptr && count < kMostEntries; entry = entry->next, ++count) {
    if (is_same_address(entry->access, load)) return entry->access;
  }
  return nullptr;
}

void KnownMemory::pass(Arena& arena, Node* node) {
  if (changes_any_memory(node)) forget_if(arena, [](const Node* access) { return !is_settled(access->place); });
  if (!node->has_place()) return;
  if (node->has(kWrites)) forget_if(arena, [&](const Node* access) { return may_overlap(access, node); });
  if (is_tracked(node)) first_ = arena.make<Entry>(Entry{node, first_});
}

void KnownMemory::forget_if(Arena& arena, FunctionRef<bool(const Node*)> is_stale) {
  std::array<Node*, kMostEntries> kept;
  int kept_count = 0;
  int copied_count = 0;  // the entries that stand before the last stale one
  const Entry* shared = first_;
  const Entry* entry = first_;
  for (; entry != nullptr && kept_count < kMostEntries; entry = entry->next) {
    if (is_stale(entry->access)) {
      shared = entry->next;
      copied_count = kept_count;
    } else {
      kept[kept_count++] = entry->access;
    }
  }
  if (entry != nullptr) {
    shared = nullptr;
    copied_count = kMostEntries * 3 / 4;
  }
  first_ = shared;
  while (copied_count > 0) first_ = arena.make<Entry>(Entry{kept[--copied_count], first_});
}

void KnownMemory::intersect(Arena& arena, KnownMemory other) {
  if (first_ != other.first_) forget_if(arena, [&](const Node* access) { return other.find(access) != access; });
}

}  // namespace kiln::c1
