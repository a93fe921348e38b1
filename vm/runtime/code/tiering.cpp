#include "runtime/code/tiering.h"

#include <algorithm>
#include <limits>

#include "base/events.h"
#include "base/flags.h"
#include "base/text.h"
#include "runtime/code/compile_commands.h"
#include "runtime/code/compile_queue.h"
#include "runtime/code/eviction.h"
#include "runtime/code/thresholds.h"
#include "runtime/execution/frame.h"

namespace kiln {

namespace {

constexpr int kMostPatience = 12;
constexpr int kHalvingsAfterDeoptimization = 4;
// Code this large takes milliseconds to compile. After each wrong guess in it, the profile is gathered twice as long.
constexpr size_t kCostlyCode = 6 * kKB;
constexpr int kMostCostlyMistakes = 6;
constexpr int kMostFutileRecompilations = 8;
constexpr uint32_t kMostUnlinkedUses = 500;
// Loops nest, and the budget may run out at any of them. If one has compiled code, look for it this long first.
constexpr int kMostOsrMisses = 500;

TieringState& state_of(const Method& method) { return *method.history->tiering; }

Level highest_level_by_flags() {
  if (!flags.UseCompiler || flags.TieredStopAtLevel <= 0 || flags.CompileThresholdScaling == 0)
    return Level::Interpreted;
  if (flags.TieredStopAtLevel == 1) return Level::Quick;
  return flags.TieredStopAtLevel < 4 ? Level::Profiled : Level::Optimized;
}

// The level that code of level `from` gives way to; `from` itself at the top.
Level next_level(const TieringState& state, Level from) {
  if (from == Level::Interpreted && flags.TieredCompilation) return std::min(Level::Profiled, state.highest_level);
  return state.highest_level;
}

// The best that a method has, as a whole or for one of its loops.
Level level_reached(const Method& method) {
  const CompiledMethod* code = method.history->code;
  Level level = code == nullptr ? Level::Interpreted : code->request.level;
  for (code = state_of(method).osr_code; code != nullptr; code = code->next_osr)
    level = std::max(level, code->request.level);
  return level;
}

Thresholds thresholds_of(const Method& method) {
  const TieringState& state = state_of(method);
  if (level_reached(method) != Level::Interpreted) return {Level::Profiled, state.patience + state.costly_mistakes};
  return {Level::Interpreted, state.patience - (state.was_hot ? kHalvingsAfterDeoptimization : 0)};
}

// Counts what has been spent of the budgets. Threads race on those, which can only lose a few events.
Thresholds::Counts settle(Method& method) {
  TieringState& state = state_of(method);
  state.invocations += std::max<int64_t>(0, int64_t{state.granted_invocations} - method.budgets->invocations);
  state.back_edges += std::max<int64_t>(0, int64_t{state.granted_back_edges} - method.budgets->back_edges);
  state.granted_invocations = method.budgets->invocations;
  state.granted_back_edges = method.budgets->back_edges;
  return {state.invocations, state.back_edges};
}

void grant(Method& method, Thresholds::Counts events) {
  constexpr int64_t kLargest = std::numeric_limits<int32_t>::max() / 2;
  TieringState& state = state_of(method);
  method.budgets->invocations = state.granted_invocations =
      static_cast<int32_t>(std::min(events.invocations, kLargest) - 1);
  method.budgets->back_edges = state.granted_back_edges =
      static_cast<int32_t>(std::min(events.back_edges, kLargest) - 1);
}

void renew_budgets(Method& method) {
  const TieringState& state = state_of(method);
  if (state.highest_level == Level::Interpreted) {
    return grant(method, {std::numeric_limits<int64_t>::max(), std::numeric_limits<int64_t>::max()});
  }
  Thresholds::Counts events = thresholds_of(method).distance({state.invocations, state.back_edges});
  if (state.osr_code != nullptr) {
    // The next call is news if only a loop has been compiled, and any frame may be able to move.
    if (method.history->code == nullptr && !state.is_queued) events.invocations = 1;
    events.back_edges = state.osr_misses > 0 ? 1 : std::min<int64_t>(events.back_edges, 1024);
  }
  grant(method, events);
}

void restart_counting(Method& method) {
  state_of(method).invocations = state_of(method).back_edges = 0;
  renew_budgets(method);
}

void lose_patience(TieringState& state) { state.patience = std::min(state.patience + 1, kMostPatience); }

void request(const CodeGuard& guard, const CompileRequest& wanted, std::string reason) {
  TieringState& state = state_of(*wanted.method);
  if (state.is_queued || wanted.level == Level::Interpreted) return;
  if (!may_compile(*wanted.method)) {
    state.highest_level = Level::Interpreted;
    return;
  }
  state.is_queued = true;
  emit([&] { return CompilationRequested{wanted, reason}; });
  enqueue(guard, wanted, std::move(reason));
}

void consider_method(const CodeGuard& guard, Method& method, Thresholds::Counts counts) {
  const TieringState& state = state_of(method);
  if (state.is_queued) return;
  const CompiledMethod* code = method.history->code;
  const Level own = code == nullptr ? Level::Interpreted : code->request.level;
  const Level reached = level_reached(method);
  if (reached > own && counts.invocations > 0) {
    request(guard, {.method = &method, .level = reached}, "called again after one of its loops was compiled");
  } else if (const Level next = next_level(state, reached); next > own) {
    if (auto reason = thresholds_of(method).method_is_hot(counts))
      request(guard, {.method = &method, .level = next}, *reason);
  }
}

// A frame at level `from` is at the header of a loop. Returns better code for it, or perhaps asks for some.
CompiledMethod* consider_loop(const CodeGuard& guard, Method& method, Level from, Bci bci, int lock_count) {
  TieringState& state = state_of(method);
  const int misses = std::exchange(state.osr_misses, 0);
  CompiledMethod* ready = osr_code_at(method, bci);
  if (ready != nullptr && ready->request.level > from && ready->request.osr_lock_count == lock_count) return ready;
  if (state.is_queued || state.osr_declined || !flags.UseOnStackReplacement) return nullptr;

  const Level level = std::max(next_level(state, from), level_reached(method));
  if (level <= from) return nullptr;
  if (state.osr_code != nullptr && state.osr_code->request.level == level && misses < kMostOsrMisses) {
    state.osr_misses = misses + 1;
  } else if (auto reason = thresholds_of(method).loop_is_hot({state.invocations, state.back_edges})) {
    request(guard, {.method = &method, .level = level, .osr_bci = bci, .osr_lock_count = lock_count}, *reason);
  }
  return nullptr;
}

// The method's other code of the same level made the same guess.
void discard_other_guesses(const CodeGuard& guard, const CompiledMethod& trapped) {
  std::vector<CompiledMethod*> others{trapped.method().history->code};
  for (CompiledMethod* loop = state_of(trapped.method()).osr_code; loop != nullptr; loop = loop->next_osr)
    others.push_back(loop);
  for (CompiledMethod* other : others) {
    if (other == nullptr || other->request.level != trapped.request.level) continue;
    discard(guard, *other, CodeDiscarded::Cause::Replaced, "other code of this method made a wrong guess");
  }
}

// A frame on its way to the better code passes through the interpreter, and must not fall back into an inner loop's.
void discard_slower_loops(const CodeGuard& guard, const CompiledMethod& better) {
  for (CompiledMethod* next = state_of(better.method()).osr_code; next != nullptr;) {
    CompiledMethod& loop = *std::exchange(next, next->next_osr);
    if (loop.request.level >= better.request.level) continue;
    discard(guard, loop, CodeDiscarded::Cause::Replaced, "another loop of this method has better code");
  }
}

// Settles the counts, lets `decide` act on them, and runs what it requested if compilation is in the foreground.
void check_in(Thread& thread, Method& method, FunctionRef<void(const CodeGuard&)> decide) {
  bool is_queued = false;
  {
    const CodeGuard guard(code_mutex());
    const Thresholds::Counts counts = settle(method);
    decide(guard);
    consider_method(guard, method, counts);
    renew_budgets(method);
    is_queued = state_of(method).is_queued;
  }
  if (is_queued) serve_queue(thread);
}

}  // namespace

void start_counting(Method& method) {
  state_of(method) = {.highest_level = highest_level_by_flags()};
  renew_budgets(method);
}

CompiledMethod* osr_code_at(const Method& method, Bci bci) {
  CompiledMethod* code = state_of(method).osr_code;
  while (code != nullptr && code->request.osr_bci != bci) code = code->next_osr;
  return code;
}

int64_t event_count(const CodeGuard& /*guard*/, const Method& method) {
  const TieringState& state = state_of(method);
  return state.invocations + state.granted_invocations - method.budgets->invocations + state.back_edges +
         state.granted_back_edges - method.budgets->back_edges;
}

void invocation_budget_spent(Thread& thread, Method& method) {
  check_in(thread, method, [](const CodeGuard&) {});
}

CompiledMethod* loop_is_hot(Thread& thread, Method& method, Bci bci, std::optional<int> lock_count) {
  check_in(thread, method, [&](const CodeGuard& guard) {
    if (lock_count) consider_loop(guard, method, Level::Interpreted, bci, *lock_count);
  });
  // Looked up afresh: a foreground compilation may have added code, and a safepoint may have freed some.
  const CodeGuard guard(code_mutex());
  CompiledMethod* code = osr_code_at(method, bci);
  if (code == nullptr || code->request.osr_lock_count != lock_count) return nullptr;
  note_use(*code);
  return code;
}

void back_edge_budget_spent(Thread& thread, Method& method) {
  const Frame frame = Frame::runtime_caller(thread);
  const FrameState& where = frame.code().states[frame.site().state];
  check_in(thread, method, [&](const CodeGuard& guard) {
    if (where.caller != FrameState::kNoCaller || where.stack.count != 0) return;
    if (consider_loop(guard, method, Level::Profiled, where.bci, static_cast<int>(where.locks.count)) == nullptr)
      return;
    // The way from one compiled form to another leads through the interpreter, which looks at the next iterations.
    frame.code().why_frames_leave = "its loop has been compiled at a higher level";
    frame.deoptimize_on_return();
    state_of(method).osr_misses = 1;
  });
}

void note_unlinked_use(Thread& thread) {
  const Frame frame = Frame::runtime_caller(thread);
  CompiledMethod& code = frame.code();
  if (++code.unlinked_uses < kMostUnlinkedUses) return;
  const CodeGuard guard(code_mutex());
  code.unlinked_uses = 0;
  if (code.state == CompiledMethod::State::InUse) {
    // Some names never resolve, and a class can stay half initialised for long.
    if (state_of(code.method()).futile_recompilations >= kMostFutileRecompilations) return;
    ++state_of(code.method()).futile_recompilations;
    discard(guard, code, CodeDiscarded::Cause::NamesResolved, "names that it looks up slowly have been resolved");
  }
  code.why_frames_leave = "names that it looks up slowly have been resolved";
  frame.deoptimize_on_return();
}

void code_was_installed(const CodeGuard& guard, CompiledMethod& code) {
  if (code.request.osr_bci) discard_slower_loops(guard, code);
  TieringState& state = state_of(code.method());
  state.is_queued = false;
  state.osr_misses = code.request.osr_bci ? 1 : 0;
  if (code.request.level == Level::Optimized) state.patience /= 2;
  restart_counting(code.method());
}

void code_was_discarded(const CodeGuard& guard, CompiledMethod& code, CodeDiscarded::Cause cause) {
  if (cause == CodeDiscarded::Cause::Replaced) return;
  TieringState& state = state_of(code.method());
  state.was_hot = cause != CodeDiscarded::Cause::Evicted;
  if (!state.was_hot) lose_patience(state);
  if (cause == CodeDiscarded::Cause::Trapped) {
    if (code.range.size() >= kCostlyCode)
      state.costly_mistakes = std::min(state.costly_mistakes + 1, kMostCostlyMistakes);
    discard_other_guesses(guard, code);
  }
  restart_counting(code.method());
}

void compilation_failed(const CodeGuard& guard, const CompilationFailed& failure) {
  emit([&] { return failure; });
  Method& method = *failure.request.method;
  TieringState& state = state_of(method);
  if (failure.cause == CompilationFailed::Cause::CacheFull) lose_patience(state);
  if (failure.cause == CompilationFailed::Cause::Declined) {
    if (failure.request.osr_bci) {
      state.osr_declined = true;
    } else if (failure.request.level > Level::Quick) {
      // Level 1 asks least of the compiler, and runs faster than code that profiles for nothing.
      state.highest_level = Level::Quick;
      if (CompiledMethod* code = method.history->code)
        discard(guard, *code, CodeDiscarded::Cause::Replaced, "its profile is of no use");
    } else {
      state.highest_level = Level::Interpreted;
    }
  }
  request_was_dropped(guard, method);
}

void request_was_dropped(const CodeGuard& /*guard*/, Method& method) {
  state_of(method).is_queued = false;
  restart_counting(method);
}

void guess_failed(CompiledMethod& code, const FrameState& where, TrapReason reason) {
  const CodeGuard guard(code_mutex());
  MethodHistory& history = *where.method->history;
  TieringState& state = state_of(code.method());
  if (!history.has_trapped(where.bci, reason)) {
    Arena& arena = *where.method->holder->arena;
    history.traps = arena.make<MethodHistory::Trap>(MethodHistory::Trap{where.bci, reason, history.traps});
  } else if (code.state == CompiledMethod::State::InUse) {
    // Either this code is older than the news, or the compiler knows no other way. Do not try for ever.
    if (state.futile_recompilations >= kMostFutileRecompilations) {
      if (code.request.level == Level::Quick) return;
      state.highest_level = Level::Quick;
    }
    ++state.futile_recompilations;
  }
  discard(guard, code, CodeDiscarded::Cause::Trapped,
          concat(meaning_of(reason), " in ", where.method->short_name(), " @ ", where.bci));
}

}  // namespace kiln
