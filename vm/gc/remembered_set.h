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

#include "gc/bitmap.h"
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

// An entry is the address of an object, or that of a card plus this tag, or 0 if a thread claimed it and did not use
// it.
inline constexpr uintptr_t kCardTag = 1;

// Generated code claims this many entries at a time, because an atomic instruction would wait for the store before it.
inline constexpr size_t kEntriesPerClaim = 64;

// A program can write to any number of old objects without allocating, and so without a pause. Once the set is this
// long, generated code looks at the stored value too, and does not remember the holder if the value is harmless.
inline constexpr size_t kLongRememberedSet = 16 * kKB;

struct RememberedSet {
  std::atomic<uintptr_t*> top = nullptr;
  Bitmap harmless{kFirstObjectBits};  // the old objects; during a concurrent marking, those that it has marked
};
extern RememberedSet remembered_set;

inline uint8_t& card_flag(uintptr_t address) { return pointer_to<uint8_t>(kCardTable.origin)[address / kCardSize]; }

inline std::span<const uintptr_t> remembered_entries() {
  return {pointer_to<uintptr_t>(kRememberedSetBegin), remembered_set.top.load(std::memory_order_relaxed)};
}

void create_remembered_set();
// Empties the list. The caller has reset the colours and the cards' flags.
void forget_remembered_entries();

}  // namespace kiln::gc
