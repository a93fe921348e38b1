// Signals for jdk.internal.misc.Signal. The handler only counts; a Java thread hands each signal to the library.
#pragma once

#include "base/result.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

Result<void> start_signal_dispatcher(Thread& thread);

}  // namespace kiln::jdk
