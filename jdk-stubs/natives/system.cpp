// The natives of System, Runtime and jdk.internal.misc.VM: clocks, memory and assertions.
#include "jdk-stubs/boot.h"
#include "jdk-stubs/support/builtin.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/time.h"
#include "jdk-stubs/support/values.h"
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

constinit KnownClass kDirectives("java/lang/AssertionStatusDirectives");
constinit KnownField<Array*> kClasses(kDirectives, "classes");
constinit KnownField<Array*> kClassEnabled(kDirectives, "classEnabled");
constinit KnownField<Array*> kPackages(kDirectives, "packages");
constinit KnownField<Array*> kPackageEnabled(kDirectives, "packageEnabled");
constinit KnownField<bool> kEnabledByDefault(kDirectives, "deflt");

// How closely a rule fits a class: its own name best, then the innermost package; 0 if it does not apply.
size_t fit_of(const AssertionRule& rule, const std::string& class_name) {
  if (!rule.is_package) return rule.name == class_name ? SIZE_MAX : 0;
  const bool applies =
      rule.name.empty() ? class_name.find('.') == std::string::npos : class_name.starts_with(rule.name + '.');
  return applies ? rule.name.size() + 1 : 0;
}

bool wants_assertions(Class& klass) {
  if (klass.file == nullptr) return false;
  const BootOptions& options = boot_options();
  bool enabled = klass.loader->is_bootstrap() ? options.system_assertions : options.user_assertions;
  size_t best = 1;
  for (const AssertionRule& rule : options.assertion_rules) {
    const size_t fit = fit_of(rule, klass.java_name());
    if (fit >= best) std::tie(best, enabled) = std::pair(fit, rule.enabled);
  }
  return enabled;
}

Result<void> list_rules(Thread& thread, Object& directives, bool of_packages) {
  std::vector<std::string> names;
  std::vector<bool> settings;
  for (const AssertionRule& rule : boot_options().assertion_rules) {
    if (rule.is_package != of_packages) continue;
    names.push_back(rule.name);
    settings.push_back(rule.enabled);
  }
  Array* enabled = KILN_TRY(new_primitive_array(thread, BasicType::Boolean, settings.size()));
  std::ranges::copy(settings, enabled->elements<bool>().begin());
  (of_packages ? kPackageEnabled : kClassEnabled).set(directives, enabled);
  (of_packages ? kPackages : kClasses).set(directives, KILN_TRY(new_string_array(thread, names)));
  return {};
}

Result<Object*> assertion_directives(Thread& thread) {
  Object* directives = KILN_TRY(kDirectives.allocate(thread));
  for (const bool of_packages : {false, true}) KILN_TRY(list_rules(thread, *directives, of_packages));
  kEnabledByDefault.set(*directives, boot_options().user_assertions);
  return directives;
}

constexpr Builtin kSystemBuiltins[] = {
    builtin<copy_array>("arraycopy"),
    builtin<nano_time>("nanoTime"),
    builtin<current_time_millis>("currentTimeMillis"),
};
// As a builtin, the collection runs below no frames of C code that might hold stale references.
constexpr Builtin kRuntimeBuiltins[] = {builtin<collect_on_request>("gc")};

const BuiltinTable kSystemTable("java/lang/System", kSystemBuiltins);
const BuiltinTable kRuntimeTable("java/lang/Runtime", kRuntimeBuiltins);

}  // namespace

KILN_STATIC_ENTRY(JVM_ArrayCopy, copy_array)
KILN_STATIC_ENTRY(JVM_GetNanoTimeAdjustment, nanos_since)
KILN_STATIC_ENTRY(JVM_DesiredAssertionStatus, wants_assertions)
KILN_STATIC_ENTRY(JVM_AssertionStatusDirectives, assertion_directives)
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
JNIEXPORT jlong JVM_MaxObjectInspectionAge() {
  return std::chrono::duration_cast<std::chrono::milliseconds>(uptime()).count();
}

JNIEXPORT jboolean JVM_SupportsCX8() { return JNI_TRUE; }
}

}  // namespace kiln::jdk
