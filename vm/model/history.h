// What the VM remembers about how a method has run: how often, in which compiled forms, and which guesses failed.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "classfile/class_file.h"

namespace kiln {

class CompiledMethod;
struct Profile;  // model/profile.h

// HotSpot's numbers.
enum class Level : uint8_t { Interpreted = 0, Quick = 1, Profiled = 3, Optimized = 4 };

// Why compiled code leaves to the interpreter: name, and the guess that failed.
#define KILN_TRAP_REASONS(X)                                               \
  X(None, "an assumption no longer holds")                                 \
  X(Unlinked, "a name was not resolved, or a class not initialised")       \
  X(Unreached, "a path that had never run was taken")                      \
  X(NullCheck, "a reference was null")                                     \
  X(RangeCheck, "an index or array size was out of range")                 \
  X(ZeroDivisor, "a divisor was zero")                                     \
  X(CastCheck, "a cast or array store failed")                             \
  X(ClassCheck, "an object was not of the profiled class")                 \
  X(LoopPredicate, "a check that was moved in front of a loop failed")     \
  X(BranchPredicate, "a check that was moved in front of a branch failed") \
  X(Intrinsic, "an intrinsic met a rare case")                             \
  X(Exception, "a handler that had never run was needed")

enum class TrapReason : uint8_t {
#define KILN_DECLARE_REASON(name, meaning) name,
  KILN_TRAP_REASONS(KILN_DECLARE_REASON)
#undef KILN_DECLARE_REASON
};

std::string_view name_of(TrapReason reason);
std::string_view meaning_of(TrapReason reason);

struct MethodHistory {
  // The compiler does not repeat a guess that has failed, so no method goes up and down the tiers for ever.
  bool has_trapped(Bci bci, TrapReason reason) const;

  struct Trap {
    Bci bci;
    TrapReason reason;
    const Trap* next;
  };
  std::atomic<const Trap*> traps = nullptr;
  std::atomic<Profile*> profile = nullptr;  // made by the compiler, and written by code of level 3
  std::atomic<CompiledMethod*> code = nullptr;
  struct TieringState* tiering = nullptr;
  struct KnownReferenceMap* reference_maps = nullptr;  // of the instructions where a collection has met the interpreter
};

}  // namespace kiln
