// The order in which requests are compiled. The busiest method goes first, and one that has not run for a while is
// dropped. The list reads no clock and no counter itself: its caller passes both in, and does the locking.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"
#include "base/function_ref.h"
#include "runtime/code/compiler.h"

namespace kiln {

class WaitingList {
 public:
  static constexpr Duration kStaleAfter = std::chrono::milliseconds(50);

  struct Task {
    CompileRequest request;
    std::string reason;
  };

  bool is_empty() const { return entries_.empty(); }

  // `events` is the count of the method's calls and loop iterations so far.
  void add(Task task, int64_t events, Duration now);

  // Measures how busy each method has been, drops the stale ones, and puts the busiest first.
  void reorder(Duration now, FunctionRef<int64_t(const Method&)> events_of, FunctionRef<void(Method&)> drop);

  std::optional<Task> take_first();

  void for_each_method(FunctionRef<void(const Method&)> visit) const;

 private:
  struct Entry : Task {
    void observe(int64_t events, Duration now);
    double urgency() const;

    int64_t observed_events;
    Duration observed_at, active_at;
    double rate = 1;  // events per nanosecond; high until measured, since the method has only just run
  };

  std::vector<Entry> entries_;
};

}  // namespace kiln
