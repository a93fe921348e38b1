// Spill slots. A value keeps one slot for its whole life, so a copy that was stored once stays good. Small frames make
// deep recursion cheap, so a slot is shared by values that take turns, also within each other's lifetime holes.
#include <algorithm>
#include <map>

#include "c1/lir/register_allocation.h"

namespace kiln::c1::lir {
namespace {

// Bounds the search for a slot, so that a method with thousands of them takes no quadratic time.
constexpr size_t kMostProbes = 24;

class SlotPicker {
 public:
  Place pick(std::span<const Range> ranges) {
    size_t slot = slots_.size();
    for (size_t probe = 0; probe < std::min(kMostProbes, slots_.size()); ++probe) {
      const size_t candidate = (cursor_ + probe) % slots_.size();
      if (is_free(slots_[candidate], ranges)) {
        slot = candidate;
        break;
      }
    }
    if (slots_.size() > kMostProbes) cursor_ = slot == slots_.size() ? cursor_ + kMostProbes : slot;
    if (slot == slots_.size()) slots_.emplace_back(&memory_);
    for (const Range& range : ranges) slots_[slot].emplace(range.to, range.from);
    return Place::in_slot(slot);
  }

  uint32_t count() const { return slots_.size(); }

 private:
  using Occupancy = std::pmr::map<Position, Position>;  // from the end of each range to its start

  static bool is_free(const Occupancy& slot, std::span<const Range> ranges) {
    return std::ranges::all_of(ranges, [&](const Range& range) {
      const auto next = slot.upper_bound(range.from);
      return next == slot.end() || next->second >= range.to;
    });
  }

  std::pmr::monotonic_buffer_resource memory_;
  std::vector<Occupancy> slots_;
  size_t cursor_ = 0;
};

}  // namespace

void assign_spill_slots(Code& code, Lifetimes& lifetimes) {
  SlotPicker picker;
  for (Lifetime& lifetime : lifetimes.values) {
    Place own;
    Place& slot = lifetime.bundle != nullptr ? lifetime.bundle->slot : own;
    for (Interval& interval : lifetime.intervals) {
      if (!interval.place.is_slot()) continue;
      if (!slot.is_slot()) slot = picker.pick(lifetime.bundle != nullptr ? lifetime.bundle->ranges : lifetime.ranges);
      interval.place = slot;
    }
  }
  code.slot_count = picker.count();
}

}  // namespace kiln::c1::lir
