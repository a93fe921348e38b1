// The tiering policy: which method to compile, when, and at which level.
//
//   interpreted --Tier3 thresholds--> level 3, which profiles --Tier4 thresholds--> level 4
//        ^--------------------- a failed guess, a broken assumption, eviction ---------'
//
// With -XX:TieredStopAtLevel=1 the first step leads to level 1, and with -XX:-TieredCompilation to level 4.
//
// Running code only counts down two budgets in its Method. The policy grants each as many events as can pass before
// a threshold could be reached, so thresholds fire exactly, and it is asked only a few times on the way.
#pragma once

#include "runtime/code/code_life.h"

namespace kiln {

struct TieringState {
  // Since the method's code last changed.
  int64_t invocations = 0;
  int64_t back_edges = 0;
  // The budgets as they were granted.
  int32_t granted_invocations = 0;
  int32_t granted_back_edges = 0;

  CompiledMethod* osr_code = nullptr;
  std::optional<uint32_t> refused_in_age;  // see eviction.h
  uint16_t osr_misses = 0;                 // checks in a row at loops other than the compiled one
  Level highest_level = Level::Optimized;
  uint8_t patience = 0;         // thresholds are doubled this many times, after trouble with a full code cache
  uint8_t costly_mistakes = 0;  // and those of level 4 this many times more, after wrong guesses in large code
  uint8_t futile_recompilations = 0;
  bool was_hot = false;  // it has lost compiled code, and need not prove itself from the start again
  bool is_queued = false;
  bool osr_declined = false;
};

// Gives the method a fresh TieringState and its first budgets.
void start_counting(Method& method);

// The interpreter's back-edge budget is spent, at the header of a loop. Returns the code to go on in, if any.
// `lock_count` is absent where the frame cannot be moved.
CompiledMethod* loop_is_hot(Thread& thread, Method& method, Bci bci, std::optional<int> lock_count);

CompiledMethod* osr_code_at(const Method& method, Bci bci);

// Calls and iterations so far, for the queue's order.
int64_t event_count(const CodeGuard& guard, const Method& method);

// News for the policy.
void code_was_installed(const CodeGuard& guard, CompiledMethod& code);
void code_was_discarded(const CodeGuard& guard, CompiledMethod& code, CodeDiscarded::Cause cause);
void compilation_failed(const CodeGuard& guard, const CompilationFailed& failure);
void request_was_dropped(const CodeGuard& guard, Method& method);
void guess_failed(CompiledMethod& code, const FrameState& where, TrapReason reason);

}  // namespace kiln
