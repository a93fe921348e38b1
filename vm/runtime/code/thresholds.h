// When counts of calls and loop iterations make a method hot.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/history.h"

namespace kiln {

class Thresholds {
 public:
  struct Counts {
    int64_t invocations, back_edges;
  };

  // For leaving level `from`, scaled by the flags and doubled `patience` times; halved, if that is negative.
  Thresholds(Level from, int patience);

  // Each gives the reason if it is so.
  std::optional<std::string> method_is_hot(Counts counts) const;
  std::optional<std::string> loop_is_hot(Counts counts) const;

  // How many more events of each kind may come, the last included, before either answer could change.
  Counts distance(Counts counts) const;

 private:
  std::string flag(const char* name) const;

  int patience_;
  const char* tier_;  // how the flags' names begin; null where there is only CompileThreshold
  int64_t invocations_, least_invocations_, events_, back_edges_;
};

}  // namespace kiln
