// What the library asks of HotSpot in particular: class data sharing, which is always off here; performance counters,
// which no other process can see; and tools that attach to a running VM.
#include "base/arena.h"
#include "base/flags.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/time.h"
#include "jdk-stubs/support/values.h"

namespace kiln::jdk {
namespace {

int64_t none() { return 0; }

// Set.of() and Map.of() take their order from this. Zero makes it differ from run to run.
int64_t order_seed() { return flags.Repeatable ? 1 : 0; }

Thrown refuse_archives(Thread& thread) {
  return raise(thread, Error::UnsupportedOperationException, "Kiln does not support class data sharing");
}

Thrown refuse_tools(Thread& thread) {
  return raise(thread, Error::UnsupportedOperationException, "Kiln does not support monitoring by other processes");
}

using Perf = Object*;

Result<Object*> new_long_counter(Thread& thread, Perf /*perf*/, Object& /*name*/, int32_t /*variability*/,
                                 int32_t /*units*/, int64_t value) {
  return new_direct_buffer(thread, permanent_arena().make<int64_t>(value), sizeof value);
}

Result<Object*> new_text_counter(Thread& thread, Perf /*perf*/, Object& /*name*/, int32_t /*variability*/,
                                 int32_t /*units*/, Array& value, int32_t capacity) {
  const std::span<char> memory = permanent_arena().make_array<char>(std::max(capacity, value.length) + 1);
  std::ranges::copy(value.elements<char>(), memory.begin());
  return new_direct_buffer(thread, memory.data(), static_cast<int64_t>(memory.size()));
}

int64_t ticks() { return uptime().count(); }
int64_t ticks_per_second() { return Duration::period::den; }

// The Vector API then runs its plain Java, on the smallest vectors.
int32_t most_lanes() { return -1; }

constexpr Builtin kPerfBuiltins[] = {
    builtin<do_nothing>("registerNatives"),
    builtin<new_long_counter>("createLong"),
    builtin<new_text_counter>("createByteArray"),
    builtin<ticks>("highResCounter"),
    builtin<ticks_per_second>("highResFrequency"),
    builtin<refuse_tools>("attach"),
    builtin<do_nothing>("detach"),
};
constexpr Builtin kVectorBuiltins[] = {builtin<none>("registerNatives"), builtin<most_lanes>("getMaxLaneCount")};

const BuiltinTable kPerfTable("jdk/internal/perf/Perf", kPerfBuiltins);
const BuiltinTable kVectorTable("jdk/internal/vm/vector/VectorSupport", kVectorBuiltins);

}  // namespace

KILN_ENTRY(JVM_IsSharingEnabled, none)
KILN_ENTRY(JVM_IsCDSDumpingEnabled, none)
KILN_ENTRY(JVM_IsDumpingClassList, none)
KILN_ENTRY(JVM_GetRandomSeedForDumping, order_seed)
KILN_ENTRY(JVM_InitializeFromArchive, do_nothing)
KILN_ENTRY(JVM_DefineArchivedModules, refuse_archives)
KILN_ENTRY(JVM_LookupLambdaProxyClassFromArchive, refuse_archives)
KILN_ENTRY(JVM_RegisterLambdaProxyClassForArchiving, refuse_archives)
KILN_ENTRY(JVM_LogLambdaFormInvoker, refuse_archives)
KILN_ENTRY(JVM_DumpClassListToFile, refuse_archives)
KILN_ENTRY(JVM_DumpDynamicArchive, refuse_archives)
KILN_ENTRY(JVM_InitAgentProperties, refuse_tools)

}  // namespace kiln::jdk
