// A thread's stack as Java sees it: one frame per method, whether it is interpreted, compiled, inlined or native.
#pragma once

#include "base/function_ref.h"
#include "model/history.h"
#include "model/method.h"

namespace kiln {

struct JavaFrame {
  // Visits the objects that this frame has locked, the oldest first.
  void for_each_lock(FunctionRef<void(Object&)> visit) const;

  // A local that is live here and holds a reference.
  Object* reference_local(int slot) const;

  Method* method;
  Bci bci;  // 0 in a native method
  Level level;
  const class Frame* physical;               // valid during the walk only
  const struct FrameState* state = nullptr;  // of a compiled frame
  std::span<Object* const> interpreter_locks{};
};

// Visits the frames from the newest to the oldest, hidden ones too, until `visit` returns false.
// The thread is the current one, or the world is stopped.
void walk_java_frames(Thread& thread, FunctionRef<bool(const JavaFrame&)> visit);

}  // namespace kiln
