#include "runtime/code/waiting_list.h"

#include <algorithm>

namespace kiln {

void WaitingList::Entry::observe(int64_t events, Duration now) {
  constexpr Duration kShortestMeasurement = std::chrono::milliseconds(1);
  if (now - observed_at < kShortestMeasurement) return;
  rate = static_cast<double>(events - observed_events) / static_cast<double>((now - observed_at).count());
  if (events != observed_events) active_at = now;
  observed_events = events;
  observed_at = now;
}

// Level 3 is quick to compile and gains most over the interpreter, so it counts as if it were busier.
double WaitingList::Entry::urgency() const { return request.level == Level::Optimized ? rate : 8 * rate; }

void WaitingList::add(Task task, int64_t events, Duration now) {
  entries_.push_back({std::move(task), events, now, now});
}

void WaitingList::reorder(Duration now, FunctionRef<int64_t(const Method&)> events_of,
                          FunctionRef<void(Method&)> drop) {
  for (Entry& entry : entries_) entry.observe(events_of(*entry.request.method), now);
  std::erase_if(entries_, [&](const Entry& entry) {
    const bool is_stale = now - entry.active_at > kStaleAfter;
    if (is_stale) drop(*entry.request.method);
    return is_stale;
  });
  if (is_empty()) return;
  const auto busiest = std::ranges::max_element(entries_, {}, &Entry::urgency);
  std::rotate(entries_.begin(), busiest, busiest + 1);
}

std::optional<WaitingList::Task> WaitingList::take_first() {
  if (is_empty()) return std::nullopt;
  Task task = std::move(entries_.front());
  entries_.erase(entries_.begin());
  return task;
}

void WaitingList::for_each_method(FunctionRef<void(const Method&)> visit) const {
  for (const Entry& entry : entries_) visit(*entry.request.method);
}

}  // namespace kiln
