// Stack traces. A throwable records only methods and bytecode indices; names and lines are looked up if someone asks.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/result.h"
#include "model/method.h"

namespace kiln::jdk {

struct TracedFrame {
  Method* method;
  Bci bci;
};

// Hidden ones too, as `java` shows them for another thread. The thread is the current one, or the world is stopped.
std::vector<TracedFrame> all_frames(Thread& thread);

// Records the current thread's frames in `throwable`, but for those that construct it. Runs no Java code.
Result<void> record_backtrace(Thread& thread, Object& throwable);
// The same in two steps, the second of which needs no memory and records only the newest frames.
Result<void> reserve_backtrace(Thread& thread, Object& throwable);
void record_reserved_backtrace(Thread& thread, Object& throwable);

std::vector<TracedFrame> recorded_frames(Object& throwable);
// The frame that made `throwable`, unless it is hidden.
std::optional<TracedFrame> origin_of(Object& throwable);

// Fills in a java.lang.StackTraceElement.
Result<void> describe_frame(Thread& thread, Object& element, TracedFrame frame);

// A StackTraceElement[].
Result<Array*> new_stack_trace(Thread& thread, std::span<const TracedFrame> frames);

}  // namespace kiln::jdk
