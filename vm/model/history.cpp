#include "model/history.h"

#include <array>

namespace kiln {

namespace {

struct ReasonText {
  std::string_view name, meaning;
};

constexpr std::array kReasons{
#define KILN_DESCRIBE_REASON(name, meaning) ReasonText{#name, meaning},
    KILN_TRAP_REASONS(KILN_DESCRIBE_REASON)
#undef KILN_DESCRIBE_REASON
};

}  // namespace

std::string_view name_of(TrapReason reason) { return kReasons[static_cast<size_t>(reason)].name; }

std::string_view meaning_of(TrapReason reason) { return kReasons[static_cast<size_t>(reason)].meaning; }

bool MethodHistory::has_trapped(Bci bci, TrapReason reason) const {
  for (const Trap* trap = traps.load(std::memory_order_acquire); trap != nullptr; trap = trap->next) {
    if (trap->bci == bci && trap->reason == reason) return true;
  }
  return false;
}

}  // namespace kiln
