// The remembered set lists what the program has written in old objects since the last pause. The write barrier fills
// it (barrier.cpp and x64/heap_access.cpp), and only a pause reads it. So the barrier needs no fence.
//
// The colour in an object's header tells the barrier what to do:
//
//   Young  --survives a pause-->  Clean  --written-->  Remembered  --next pause-->  Clean
//   Young  --survives a pause-->  Carded, if it is a long array of references
//
// A long array is remembered in pieces of one cache line, called cards, so a store never makes a pause read all of it.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "gc/layout.h"
#include "model/object.h"

namespace kiln::gc {

enum Colour : uint8_t {
  kYoung = 0,
  kWatched = 1,  // the bit that sends a store to the barrier's slow path
  kClean = kWatched,
  kRemembered = 2,
  kCarded = 2 | kWatched,
};

// An array of this length lies in a cell that starts and ends at card boundaries.
inline constexpr int32_t kShortestCardedArray = 256;

// An entry is the address of an object, or that of a card plus this tag.
inline constexpr uintptr_t kCardTag = 1;

extern std::atomic<uintptr_t*> remembered_set_top;

inline uint8_t& card_flag(uintptr_t address) { return pointer_to<uint8_t>(kCardTable.origin)[address / kCardSize]; }

inline std::span<const uintptr_t> remembered_entries() {
  return {pointer_to<uintptr_t>(kRememberedSetBegin), remembered_set_top.load(std::memory_order_relaxed)};
}

// Empties the list. The caller has reset the colours and the cards' flags.
void forget_remembered_entries();

}  // namespace kiln::gc
