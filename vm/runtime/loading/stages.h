// How the stages of verification report what they found.
#pragma once

#include "base/events.h"
#include "classfile/class_error.h"
#include "runtime/loading/events.h"
#include "runtime/threads/thread.h"

namespace kiln {

// Raises the error that the parser or the verifier has described.
Thrown raise_class_error(Thread& thread, const classfile::ClassError& error);

// Tells the logs that the pending exception is the verdict of a stage.
Thrown fail_stage(Thread& thread, Stage stage, Symbol class_name, PoolIndex entry = PoolIndex::None);

inline void pass_stage(Stage stage, const Class& klass, bool was_trusted) {
  emit([&] { return StagePassed{stage, klass, was_trusted}; });
}

}  // namespace kiln
