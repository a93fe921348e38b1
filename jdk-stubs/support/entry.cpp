#include "jdk-stubs/support/entry.h"

namespace kiln::jdk {

InVm::InVm() : thread(*Thread::current()) {
  thread.leave_native();
  earlier_exception = thread.take_exception();
}

InVm::~InVm() {
  if (thread.pending_exception == nullptr) thread.pending_exception = earlier_exception;
  thread.enter_native();
}

}  // namespace kiln::jdk
