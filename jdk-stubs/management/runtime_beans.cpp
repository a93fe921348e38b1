// java.lang.management: the runtime, class-loading and compilation beans.
//
// The JDK's libmanagement.so only passes each native method on to a table of the VM's functions. Kiln implements those
// methods as builtins, here and in the files beside this one, so the table is left with the ones that it lacks.
#include <unistd.h>

#include "base/clock.h"
#include "base/events.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/time.h"
#include "runtime/code/events.h"
#include "runtime/execution/java_frames.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/events.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

constexpr int32_t kInterfaceVersion = 0x20030000;  // 3.0
constexpr size_t kVersionFunction = 2;
constexpr size_t kTableSize = 48;

int32_t interface_version() { return kInterfaceVersion; }

// Names the native method that has called.
Thrown refuse(Thread& thread) {
  std::string operation;
  walk_java_frames(thread, [&](const JavaFrame& frame) {
    operation = frame.method->short_name();
    return false;
  });
  return raise(thread, Error::UnsupportedOperationException, "Kiln does not support ", operation);
}

constinit KnownClass kManagement("sun/management/VMManagementImpl");

// Each of the others, which stay false, makes the library refuse the feature in words that name it.
void declare_support() {
  for (const char* feature : {"compTimeMonitoringSupport", "currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport",
                              "objectMonitorUsageSupport", "synchronizerUsageSupport"}) {
    KnownStatic<bool>(kManagement, feature).set(true);
  }
}

int64_t uptime_millis() { return whole_millis(uptime()); }

int64_t start_time() {
  static const int64_t kStart = whole_millis(time_of_day() - uptime());
  return kStart;
}

int32_t process_id() { return getpid(); }
int64_t compile_time() { return whole_millis(total_compile_time()); }

bool comes_from_file(const Class& klass) { return klass.file != nullptr; }

std::atomic<int64_t> unloaded_classes = 0;
const bool kCountsUnloading = (listen<ClassUnloaded>([](const ClassUnloaded& event) {
                                 unloaded_classes += comes_from_file(event.klass) ? 1 : 0;
                               }),
                               true);

int64_t unloaded_class_count() { return unloaded_classes; }

int64_t total_class_count() {
  int64_t count = unloaded_classes;
  for_each_class([&](Class& klass) { count += comes_from_file(klass) ? 1 : 0; });
  return count;
}

// For the switches that a bean cannot turn on. Logs are chosen on the command line only.
bool is_off() { return false; }

constexpr Builtin kBuiltins[] = {
    builtin<declare_support>("initOptionalSupportFields"),
    builtin<uptime_millis>("getUptime0"),
    builtin<start_time>("getStartupTime"),
    builtin<process_id>("getProcessId"),
    builtin<compile_time>("getTotalCompileTime"),
    builtin<total_class_count>("getTotalClassCount"),
    builtin<unloaded_class_count>("getUnloadedClassCount"),
    builtin<is_off>("getVerboseClass"),
    builtin<is_off>("getVerboseGC"),
    builtin<is_off>("isThreadAllocatedMemoryEnabled"),
    builtin<is_off>("isThreadContentionMonitoringEnabled"),
};
const BuiltinTable kTable("sun/management/VMManagementImpl", kBuiltins);

}  // namespace

extern "C" JNIEXPORT const void* JVM_GetManagement(int32_t version) {
  ThreadList::settle_deferred();
  using Function = Slot (*)(JNIEnv*);
  static constexpr auto kFunctions = [] {
    std::array<Function, kTableSize> functions{};
    functions.fill(Entry<refuse>());
    functions[kVersionFunction] = Entry<interface_version>();
    return functions;
  }();
  return version == kInterfaceVersion ? kFunctions.data() : nullptr;
}

}  // namespace kiln::jdk
