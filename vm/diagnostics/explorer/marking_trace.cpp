#include "diagnostics/explorer/marking_trace.h"

namespace kiln::explorer {

MarkingTrace::Index MarkingTrace::index_of(Object* object, bool add_if_new) {
  if (const auto known = indices_.find(object); known != indices_.end()) return known->second;
  if (!add_if_new) return kNone;
  objects.push_back({object});
  return indices_[object] = static_cast<Index>(objects.size() - 1);
}

// A grey object would have been scanned anyway, so its first scan is never the barrier's doing.
void MarkingTrace::begin_scan(Index object) {
  scanned_ = object;
  is_rescan_ = false;
  if (object == kNone) return;
  Traced& traced = objects[object];
  is_rescan_ = !traced.was_white || (traced.was_scanned && traced.rescans_due != 0);
  if (is_rescan_ && traced.rescans_due != 0) --traced.rescans_due;
  traced.was_scanned = true;
}

void MarkingTrace::add(const gc::MarkingStep& step, std::string_view root_source) {
  if (is_cut()) return;
  const Index index = index_of(step.object, step.turns_grey || step.kind == Kind::BarrierHit);
  if (step.kind == Kind::Scan) begin_scan(index);
  if (index == kNone) return;

  Traced& traced = objects[index];
  const Index holder = step.kind == Kind::Edge ? scanned_ : kNone;
  if (step.kind == Kind::BarrierHit) ++traced.rescans_due;
  if (step.turns_grey) {
    traced.was_white = true;
    traced.finder = holder;
  }
  if (step.kind == Kind::Edge && holder == kNone) {
    steps.push_back({Kind::Root, false, index, kNone, "static fields"});
  } else {
    steps.push_back({step.kind, is_rescan_, index, holder, root_source});
  }
}

void MarkingTrace::find_lost_objects() {
  std::vector<std::vector<Index>> targets(objects.size());
  std::vector<Index> reached;
  const auto reach = [&](Index object, Index holder) {
    if (!std::exchange(objects[object].is_lost, false)) return;
    objects[object].unaided_finder = holder;
    reached.push_back(object);
  };
  for (Traced& traced : objects) traced.is_lost = traced.was_white;
  for (const Step& step : steps) {
    if (step.kind == Kind::Root) reach(step.object, kNone);
    if (step.kind == Kind::Edge && !step.is_rescan) targets[step.holder].push_back(step.object);
  }
  for (size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert): the list grows
    const Index holder = reached[next];
    for (const Index target : targets[holder]) reach(target, holder);
  }
}

}  // namespace kiln::explorer
