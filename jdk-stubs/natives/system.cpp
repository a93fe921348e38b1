// The natives of System, Runtime and jdk.internal.misc.VM: clocks and memory.
#include "jdk-stubs/boot.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/time.h"
#include "runtime/memory/allocation.h"
#include "runtime/memory/heap.h"

namespace kiln::jdk {
namespace {

// The nanoseconds since `seconds` after the epoch; -1 if that lies too far from now.
int64_t nanos_since(int64_t seconds) {
  constexpr int64_t kMostSeconds = int64_t{1} << 32;
  const Duration now = time_of_day();
  const int64_t now_seconds = std::chrono::duration_cast<std::chrono::seconds>(now).count();
  if (seconds <= now_seconds - kMostSeconds || seconds >= now_seconds + kMostSeconds) return -1;
  return (now - std::chrono::seconds(seconds)).count();
}

Result<Array*> vm_arguments(Thread& thread) { return new_string_array(thread, boot_options().vm_arguments); }
Result<Object*> temporary_directory(Thread& thread) { return new_string(thread, "/tmp"); }

constexpr Builtin kSystemBuiltins[] = {
    builtin<copy_array>("arraycopy"),
    builtin<nano_time>("nanoTime"),
    builtin<current_time_millis>("currentTimeMillis"),
};
// As a builtin, the collection runs below no frames of C code that might hold stale references.
constexpr Builtin kRuntimeBuiltins[] = {builtin<collect_on_request>("gc")};
constexpr Builtin kVmBuiltins[] = {builtin<nanos_since>("getNanoTimeAdjustment")};

const BuiltinTable kVmTable("jdk/internal/misc/VM", kVmBuiltins);
const BuiltinTable kSystemTable("java/lang/System", kSystemBuiltins);
const BuiltinTable kRuntimeTable("java/lang/Runtime", kRuntimeBuiltins);

}  // namespace

KILN_STATIC_ENTRY(JVM_ArrayCopy, copy_array)
KILN_STATIC_ENTRY(JVM_GetNanoTimeAdjustment, nanos_since)
KILN_ENTRY(JVM_GetVmArguments, vm_arguments)
KILN_ENTRY(JVM_GetTemporaryDirectory, temporary_directory)

extern "C" {

JNIEXPORT jlong JVM_NanoTime() { return nano_time(); }
JNIEXPORT jlong JVM_CurrentTimeMillis() { return current_time_millis(); }

JNIEXPORT void JVM_GC() { collect_on_request(InVm().thread); }

JNIEXPORT jlong JVM_MaxMemory() {
  const InVm scope;
  return static_cast<jlong>(heap_usage().limit);
}

JNIEXPORT jlong JVM_TotalMemory() {
  const InVm scope;
  return static_cast<jlong>(heap_usage().committed);
}

JNIEXPORT jlong JVM_FreeMemory() {
  const InVm scope;
  const HeapUsage usage = heap_usage();
  return static_cast<jlong>(usage.committed - usage.used);
}

// For RMI, which collects when this is long: the time since the last full collection is at most the VM's age.
JNIEXPORT jlong JVM_MaxObjectInspectionAge() { return whole_millis(uptime()); }

JNIEXPORT jboolean JVM_SupportsCX8() { return JNI_TRUE; }
}

}  // namespace kiln::jdk
