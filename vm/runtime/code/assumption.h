// A fact that is true when a method is compiled and may become false later. Compiled code does not test it: whoever
// makes it false discards the code, and deoptimises the frames that are running it.
#pragma once

#include <span>

#include "model/class.h"
#include "model/method.h"

namespace kiln {

struct Assumption {
  enum class Kind : uint8_t {
    NotOverridden,   // subject is a Method
    CallSiteTarget,  // subject is a java.lang.invoke.CallSite, and expected is its method handle
  };

  bool holds() const;

  Kind kind;
  const void* subject;
  const void* expected = nullptr;
};

// Call after changing the facts about these subjects, and before anything relies on the change: for a new class,
// before it has an instance. May stop the world. It is cheap when no code depends on them.
void recheck_assumptions(std::span<const void* const> subjects);

}  // namespace kiln
