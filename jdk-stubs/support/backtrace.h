// Stack traces. A throwable records only methods and bytecode indices; names and lines are looked up if someone asks.
#pragma once

#include <span>

#include "base/result.h"
#include "model/method.h"

namespace kiln::jdk {

struct TracedFrame {
  Method* method;
  Bci bci;
};

// Fills in a java.lang.StackTraceElement.
Result<void> describe_frame(Thread& thread, Object& element, TracedFrame frame);

// A StackTraceElement[].
Result<Array*> new_stack_trace(Thread& thread, std::span<const TracedFrame> frames);

}  // namespace kiln::jdk
