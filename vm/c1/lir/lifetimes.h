// Lifetimes: for each virtual register, the ranges of positions in which it is live, and its uses.
// The allocator splits a lifetime into intervals, each of which has one place.
#pragma once

#include <algorithm>

#include "c1/lir/lir.h"

namespace kiln::c1::lir {

struct Range {
  Position from, to;  // half open
};

struct UsePosition {
  enum class Need : uint8_t {
    Passed,    // it is only moved elsewhere: to a phi or a fixed register
    Wanted,    // a register is better, but a slot will do
    Required,  // in a register
  };

  Position position;
  Need need;
};

// Lasts until the next one begins.
struct Interval {
  Position from;
  Place place;
};

// Values that phis join and that are never live at once. They share a spill slot, and try to share a register, so that
// the phis need no moves.
struct Bundle {
  std::span<const Range> ranges;
  Bundle* merged_into = nullptr;
  Place last_register, slot;
};

struct Lifetime {
  explicit Lifetime(Arena& arena) : ranges(&arena), uses(&arena), intervals(&arena) {}

  Position begin() const { return ranges.front().from; }
  Position end() const { return ranges.back().to; }

  // The ranges that end after `position`, and the uses at or after it.
  std::span<const Range> ranges_from(Position position) const {
    return {std::ranges::upper_bound(ranges, position, {}, &Range::to), ranges.end()};
  }
  std::span<const UsePosition> uses_from(Position position) const {
    return {std::ranges::lower_bound(uses, position, {}, &UsePosition::position), uses.end()};
  }
  bool covers(Position position) const {
    if (position < begin() || position >= end()) return false;
    return ranges.size() == 1 || ranges_from(position)[0].from <= position;
  }
  Position next_use(Position position, UsePosition::Need least) const {
    for (const UsePosition& use : uses_from(position)) {
      if (use.need >= least) return use.position;
    }
    return kNever;
  }
  Place place_at(Position position) const {
    if (intervals.size() == 1) return intervals[0].place;
    return std::prev(std::ranges::upper_bound(intervals, position, {}, &Interval::from))->place;
  }

  VReg value;
  const Block* home = nullptr;  // the block that defines it
  int32_t phi_index = -1;       // among the phis of `home`
  std::pmr::vector<Range> ranges;
  std::pmr::vector<UsePosition> uses;
  std::pmr::vector<Interval> intervals;
  Bundle* bundle = nullptr;
  Place passed_in;  // the fixed register in which its last use wants it
};

// Registers that an instruction takes for itself at one position.
struct Reservation {
  Position position;
  RegisterMask registers;
};

struct Lifetimes {
  Lifetime& operator[](VReg value) { return values[value.id]; }
  const Lifetime& operator[](VReg value) const { return values[value.id]; }
  const Block& block_at(Position position) const { return *blocks[position / kPhases]; }

  std::vector<Lifetime> values;           // by id; one that is never defined has no ranges
  std::vector<Reservation> reservations;  // by position
  std::vector<const Block*> blocks;       // by instruction
};

// Also fills in Block::live_in and Block::loop.
Lifetimes build_lifetimes(Code& code);

// The first position in both lists, or kNever.
Position first_overlap(std::span<const Range> left, std::span<const Range> right);

}  // namespace kiln::c1::lir
