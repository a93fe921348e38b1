#include "runtime/code/thresholds.h"

#include <algorithm>
#include <cmath>

#include "base/flags.h"
#include "base/text.h"

namespace kiln {

namespace {

// Once a threshold has been passed, the policy still looks in this often: for compiled code to move to, and to know
// how busy a queued method is.
constexpr Thresholds::Counts kRoutineCheck{256, 1024};

}  // namespace

Thresholds::Thresholds(Level from, int patience) : patience_(patience) {
  const auto scaled = [&](int64_t threshold) {
    const double value = std::ldexp(static_cast<double>(threshold) * flags.CompileThresholdScaling, patience);
    return static_cast<int64_t>(std::clamp(value, std::max(1.0, std::ldexp(1, patience)), 1e15));
  };
  const auto set = [&](const char* tier, int64_t invocations, int64_t least, int64_t events, int64_t back_edges) {
    tier_ = tier;
    invocations_ = scaled(invocations);
    least_invocations_ = scaled(least);
    events_ = scaled(events);
    back_edges_ = scaled(back_edges);
  };
  if (from == Level::Profiled) {
    set("Tier4", flags.Tier4InvocationThreshold, flags.Tier4MinInvocationThreshold, flags.Tier4CompileThreshold,
        flags.Tier4BackEdgeThreshold);
  } else if (!flags.UseInterpreter) {
    set(nullptr, 0, 0, 0, kRoutineCheck.back_edges);
  } else if (!flags.TieredCompilation) {
    set(nullptr, flags.CompileThreshold, 1, flags.CompileThreshold, flags.CompileThreshold);
  } else {
    set("Tier3", flags.Tier3InvocationThreshold, flags.Tier3MinInvocationThreshold, flags.Tier3CompileThreshold,
        flags.Tier3BackEdgeThreshold);
  }
}

std::string Thresholds::flag(const char* name) const {
  if (tier_ == nullptr && !flags.UseInterpreter) return " under -Xcomp";
  std::string text = tier_ == nullptr ? " reached CompileThreshold" : concat(" reached ", tier_, name);
  if (patience_ > 0) text += concat(" * ", 1 << patience_, ", after a full code cache or a costly wrong guess");
  if (patience_ < 0) text += concat(" / ", 1 << -patience_, ", as the method was hot before");
  return text;
}

std::optional<std::string> Thresholds::method_is_hot(Counts counts) const {
  const auto [calls, iterations] = counts;
  if (calls >= invocations_) return concat(calls, calls == 1 ? " call" : " calls", flag("InvocationThreshold"));
  if (calls < least_invocations_ || calls + iterations < events_) return std::nullopt;
  return concat(calls, " calls and ", iterations, " iterations", flag("CompileThreshold"));
}

std::optional<std::string> Thresholds::loop_is_hot(Counts counts) const {
  if (counts.back_edges < back_edges_) return std::nullopt;
  return concat(counts.back_edges, " iterations", flag("BackEdgeThreshold"));
}

Thresholds::Counts Thresholds::distance(Counts counts) const {
  Counts distance{invocations_ - counts.invocations, back_edges_ - counts.back_edges};
  if (counts.invocations < least_invocations_) {
    distance.invocations = std::min(distance.invocations, least_invocations_ - counts.invocations);
  } else if (const int64_t rest = events_ - counts.invocations - counts.back_edges; rest > 0) {
    // The sum can grow through either count, so each gets half of what remains.
    distance = {std::min(distance.invocations, (rest + 1) / 2), std::min(distance.back_edges, (rest + 1) / 2)};
  }
  return {distance.invocations > 0 ? distance.invocations : kRoutineCheck.invocations,
          distance.back_edges > 0 ? distance.back_edges : kRoutineCheck.back_edges};
}

}  // namespace kiln
