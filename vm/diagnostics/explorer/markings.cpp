// Chooses the markings to show. A run may have thousands, so of each job it keeps the first few that meet the user's
// objects, and the first few in which the barrier saves one. It stops looking when that has cost too many steps.
#include <algorithm>
#include <array>

#include "base/events.h"
#include "diagnostics/explorer/listeners.h"
#include "diagnostics/explorer/marking_excerpt.h"
#include "diagnostics/explorer/recording.h"

namespace kiln::explorer {
namespace {

constexpr size_t kMarkingsOfEachSort = 5;
constexpr size_t kStepsPerJob = 2 * MarkingTrace::kMostSteps;

class JobRecorder {
 public:
  explicit JobRecorder(std::string_view job) : job_(job) {}

  void begin() {
    trace_.reset();
    if (steps_seen_ < kStepsPerJob && std::min(plain_, saving_) < kMarkingsOfEachSort) trace_.emplace();
  }

  void add(const gc::MarkingStep& step, std::string_view root_source) {
    if (!trace_) return;
    trace_->add(step, root_source);
    ++steps_seen_;
  }

  void end(const gc::MarkingEnded& event) {
    if (!trace_) return;
    if (!trace_->is_cut()) trace_->find_lost_objects();
    record_excerpt(*trace_, event);
    trace_.reset();
  }

 private:
  void record_excerpt(const MarkingTrace& trace, const gc::MarkingEnded& event) {
    using Traced = MarkingTrace::Traced;
    const MarkingExcerpt excerpt(trace, event);
    if (excerpt.is_empty() || ++(excerpt.loses_objects() ? saving_ : plain_) > kMarkingsOfEachSort) return;
    record(List::Markings, Json::object({{"time", uptime()},
                                         {"job", job_},
                                         {"isCut", trace.is_cut()},
                                         {"marked", std::ranges::count_if(trace.objects, &Traced::was_white)},
                                         {"hits", std::ranges::count(trace.steps, MarkingTrace::Kind::BarrierHit,
                                                                     &MarkingTrace::Step::kind)},
                                         {"lost", std::ranges::count_if(trace.objects, &Traced::is_lost)},
                                         {"objects", excerpt.objects()},
                                         {"steps", excerpt.steps()}}));
  }

  std::string_view job_;
  std::optional<MarkingTrace> trace_;
  size_t steps_seen_ = 0;
  size_t plain_ = 0, saving_ = 0;
};

// It needs no lock: the background marker is suspended during each pause.
struct Recorders {
  JobRecorder& of(gc::MarkingJob job) { return jobs[static_cast<size_t>(job)]; }

  std::array<JobRecorder, 3> jobs{JobRecorder("young"), JobRecorder("whole"), JobRecorder("concurrent")};
  std::string_view root_source;
};

}  // namespace

void record_markings() {
  auto* all = new Recorders;
  listen<gc::RootSourceEntered>([all](const auto& event) { all->root_source = event.name; });
  listen<gc::MarkingBegan>([all](const auto& event) { all->of(event.job).begin(); });
  listen<gc::MarkingStep>([all](const auto& step) { all->of(step.job).add(step, all->root_source); });
  listen<gc::MarkingEnded>([all](const auto& event) { all->of(event.job).end(event); });
}

}  // namespace kiln::explorer
