#include "c1/builder/inlining.h"

#include <algorithm>

#include "base/events.h"
#include "base/flags.h"
#include "c1/builder/early_exits.h"
#include "c1/events.h"
#include "model/library_layout.h"
#include "runtime/execution/preparation.h"

namespace kiln::c1 {

namespace {

constexpr int64_t kTrivialSize = 10;  // bytes; such a body is no larger than a call
constexpr int kDeepestForcedInlining = 60;
constexpr size_t kLargestFrames = 32 * kKB;  // that deoptimisation makes of one compiled frame

// In nodes. Past the first size only small callees are inlined, and past the second only forced ones.
constexpr uint32_t kLargeGraph = 2500;
constexpr uint32_t kFullGraph = 5000;
constexpr uint32_t kOverfullGraph = 20000;
constexpr uint32_t kFullQuickGraph = 1500;

// Runs of a call for each run of the method that is being compiled.
constexpr float kHotFrequency = 0.1F;
constexpr float kColdFrequency = 0.004F;
constexpr float kSmallestHotShare = 0.001F;  // of the runs of the hottest block

constexpr int64_t kLargestPartlyInlined = 1000;  // bytes
constexpr float kLeastShareOfEarlyExits = 0.25F;

InliningVerdict yes(std::string_view reason) { return {true, reason}; }
InliningVerdict no(std::string_view reason) { return {false, reason}; }

// What the chain of callers amounts to.
struct Nesting {
  Nesting(const Parser& caller, const Method& callee) {
    for (const Parser* active = &caller; active != nullptr; active = active->caller()) {
      const Method& method = active->method();
      frame_bytes += method.frame_bytes;
      if (&method == &callee) ++recursions;
      if (!method.is_lambda_form && !method.force_inline) ++depth;
    }
  }

  size_t frame_bytes = 0;
  int recursions = 0;
  int depth = 0;  // without the plumbing of method handles
};

InliningVerdict judge_quickly(const Parser& caller, int64_t size, const Nesting& nesting) {
  if (nesting.recursions > 0) return no("recursive inlining");
  if (nesting.depth > flags.C1MaxInlineLevel) return no("inlining too deep");
  if (size <= std::min(kTrivialSize, flags.C1MaxInlineSize)) return yes("accessor");
  if (caller.graph.node_count() > kFullQuickGraph) return no("caller is too large");
  return size <= flags.C1MaxInlineSize ? yes("inline") : no("callee is too large");
}

InliningVerdict judge_by_frequency(const Parser& caller, int64_t size, const Nesting& nesting, Values arguments) {
  const uint32_t nodes = caller.graph.node_count();
  const float frequency = caller.builder.frequency;
  if (nesting.depth > flags.MaxInlineLevel) return no("inlining too deep");
  if (nesting.recursions > (size <= flags.MaxInlineSize ? 2 : 1) ||
      (nesting.recursions > 0 && nodes > kLargeGraph / 4)) {
    return no("recursive inlining");
  }
  if (size <= std::min(kTrivialSize, flags.MaxInlineSize)) return yes("accessor");
  if (nodes > kFullGraph) return no("caller is too large");
  if (frequency < kColdFrequency) return no("rarely called");
  if (size <= flags.MaxInlineSize) return yes("inline");
  if (size > flags.FreqInlineSize) return no("callee is too large");
  if (frequency < caller.builder.highest_frequency * kSmallestHotShare) return no("rare beside the hottest loop");
  if (nodes > kLargeGraph && frequency < 2) return no("caller is too large");
  if (frequency >= kHotFrequency) return yes("inline (hot)");
  // A call would make the object escape.
  if (std::ranges::any_of(arguments, is_allocation) && size <= flags.FreqInlineSize / 3)
    return yes("takes a new object");
  return no("too large for a cool call");
}

bool has_early_exits(const Parser& caller, Method& callee) {
  const Builder& builder = caller.builder;
  if (builder.frequency < std::max(kHotFrequency, builder.highest_frequency * kSmallestHotShare) ||
      caller.graph.node_count() > kFullGraph || callee.access.is_synchronized() || callee.history == nullptr ||
      callee.history->profile == nullptr || std::ssize(callee.code().bytecode) > kLargestPartlyInlined) {
    return false;
  }
  const BytecodeFlow* flow = caller.builder.flow_of(callee);
  return flow != nullptr && share_of_early_exits(callee, *flow) >= kLeastShareOfEarlyExits;
}

InliningVerdict judge_benefit(const Parser& caller, Method& callee, Values arguments) {
  const Nesting nesting(caller, callee);
  const bool is_optimized = caller.builder.level() == Level::Optimized;
  if (nesting.frame_bytes > kLargestFrames || callee.code().max_locals + callee.code().max_stack > 256) {
    return no("callee uses too much stack");
  }
  if (caller.depth() >= kDeepestForcedInlining) return no("inlining too deep");
  if (caller.graph.node_count() > kOverfullGraph) return no("caller is too large");
  if (has_command(CompileCommand::Inline, callee) && nesting.recursions == 0)
    return yes("force inline by CompileCommand");
  if (callee.force_inline || callee.is_lambda_form) {
    // Such a method pays off by folding away, which takes a constant.
    const bool has_constant =
        std::ranges::any_of(arguments, [](const Node* argument) { return argument->is_constant(); });
    if (is_optimized || has_constant) return yes("force inline by annotation");
  }
  if (callee.name == "<init>" && callee.holder->is_subtype_of(*library_layout.throwable_class)) {
    return no("constructor of an exception");
  }
  const auto size = std::ssize(callee.code().bytecode);
  if (!is_optimized) return judge_quickly(caller, size, nesting);
  const InliningVerdict verdict = judge_by_frequency(caller, size, nesting, arguments);
  if (verdict.inlines || !has_early_exits(caller, callee)) return verdict;
  return {.inlines = true, .reason = "only its early exits", .is_partial = true};
}

}  // namespace

InliningVerdict judge_inlining(const Parser& caller, Method& callee, Values arguments) {
  if (callee.is_native()) return no("native method");
  if (callee.is_abstract()) return no("abstract method");
  if (!flags.Inline) return no("inlining is off");
  if (callee.dont_inline) return no("don't inline by annotation");
  if (has_command(CompileCommand::DontInline, callee) || has_command(CompileCommand::Exclude, callee)) {
    return no("disallowed by CompileCommand");
  }
  if (callee.holder->state < ClassState::Linked) return no("class is not linked");
  const InliningVerdict verdict = judge_benefit(caller, callee, arguments);
  if (!verdict.inlines) return verdict;

  prepare(callee);
  const BytecodeFlow* flow = caller.builder.flow_of(callee);
  if (flow == nullptr || flow->has_subroutines || flow->is_irreducible) return no("callee has unusual control flow");
  // Only the method being compiled counts the turns of its loops, and can be replaced in the middle of one.
  if (flow->has_loops && caller.builder.level() == Level::Profiled) return no("callee has a loop to count");
  return verdict;
}

void report_inlining(const Parser& caller, const Method& callee, InliningVerdict verdict) {
  emit([&] {
    return InliningDecided{.request = caller.graph.request,
                           .caller = caller.method(),
                           .bci = caller.builder.bci,
                           .depth = caller.depth(),
                           .callee = callee,
                           .is_inlined = verdict.inlines,
                           .reason = verdict.reason};
  });
}

}  // namespace kiln::c1
