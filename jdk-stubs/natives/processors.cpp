// Runtime.availableProcessors(): the CPUs that the process may run on, but no more than its container's quota is worth.
#include <jni.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>

#include "base/machine_limits.h"

namespace kiln::jdk {

extern "C" JNIEXPORT jint JVM_ActiveProcessorCount() {
  static const int64_t kQuota = processors_in_quota();
  cpu_set_t allowed;
  const int64_t count =
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  return static_cast<jint>(std::min(count, kQuota));
}

// The library would read the limits again in Java, only to show them in a management bean.
extern "C" JNIEXPORT jboolean JVM_IsUseContainerSupport() { return JNI_FALSE; }

}  // namespace kiln::jdk
