#include "base/asymmetric_fence.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/check.h"

namespace kiln {

namespace {

bool membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

}  // namespace

// Sandboxes may forbid the call.
void enable_asymmetric_fences() { has_asymmetric_fences = membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED); }

void heavy_fence() {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (has_asymmetric_fences) KILN_CHECK(membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED));
}

}  // namespace kiln
