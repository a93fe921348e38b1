// What code of level 3 records about a method, for level 4 to guess from. Threads update it without locks, so a count
// may come out low; it is only ever a hint.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "model/method.h"

namespace kiln {

class Arena;

// The classes of the objects that one instruction has met.
//
// To record an object: null counts in `nulls`. Otherwise the first row that holds its class counts it. If there is
// none, it claims the first empty row, unless its class is unloadable and lives in another arena than `arena`: the
// profile would outlive that class. What finds no row counts in `others`, and moves one count of the last row
// there too. At 0 that row is free again, so a class that comes late but often still gets one (Boyer and Moore 1981).
struct TypeProfile {
  static constexpr int kRows = 4;

  struct Row {
    uint32_t class_address;
    uint32_t count;
  };

  std::array<Row, kRows> rows;
  uint32_t others;
  uint32_t nulls;
  const Arena* arena;  // of the profiled method's class
};

struct Profile {
  struct Entry {
    Bci bci;
    // A branch: taken, then not taken. A switch: the default, then each case; the first with a target counts for all.
    std::span<uint32_t> counts;
    TypeProfile* types;  // of a receiver, the object of a cast or instanceof, or the array of aastore; else null
  };

  // The method's profile, which this makes if there is none. For the compiler; the method is prepared.
  static Profile& of(Method& method);

  const Entry* at(Bci bci) const;  // null for an instruction that records nothing

  uint32_t invocations = 0;  // counted only if the method has a branch or a switch
  std::span<Entry> entries;  // in the order of the bytecode
};

}  // namespace kiln
