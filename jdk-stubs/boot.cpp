// The boot, in four steps: the classes that the VM itself needs; the main thread; what must exist before anything can
// be thrown or reflected on; and the library's own three phases (java.lang.System.initPhase1 to 3).
#include "jdk-stubs/boot.h"

#include <unistd.h>

#include <cstdio>

#include "base/start_failure.h"
#include "base/text.h"
#include "jdk-stubs/invoke/dynamic_linker.h"
#include "jdk-stubs/jni/binding.h"
#include "jdk-stubs/library/class_library.h"
#include "jdk-stubs/natives/signals.h"
#include "jdk-stubs/support/backtrace.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "jdk-stubs/support/threads.h"
#include "runtime/loading/class_loading.h"
#include "runtime/threads/safepoint.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

constinit KnownClass kCloneable("java/lang/Cloneable");
constinit KnownClass kSerializable("java/io/Serializable");
constinit KnownClass kReflectedMethod("java/lang/reflect/Method");
constinit KnownClass kReference("java/lang/ref/Reference");

constinit KnownClass kUnsafeConstants("jdk/internal/misc/UnsafeConstants");
constinit KnownStatic<int32_t> kAddressSize(kUnsafeConstants, "ADDRESS_SIZE0");
constinit KnownStatic<int32_t> kLibraryPageSize(kUnsafeConstants, "PAGE_SIZE");
constinit KnownStatic<bool> kUnalignedAccess(kUnsafeConstants, "UNALIGNED_ACCESS");

constinit KnownClass kShutdown("java/lang/Shutdown");
constinit KnownMethod<void> kRunHooks(kShutdown, "shutdown", "()V");

BootOptions& current_options = *new BootOptions;
auto& exit_actions = *new std::vector<std::function<void(Thread&, int)>>;

// --patch-module arrives as numbered properties, each "module=path".
void patch_modules() {
  for (const auto& [name, value] : current_options.properties) {
    const size_t equals = value.find('=');
    if (name.starts_with("jdk.module.patch.") && equals != std::string::npos)
      patch_module(value.substr(0, equals), value.substr(equals + 1));
  }
}

Result<void> load_first_classes(Thread& thread) {
  library_layout.object_class = KILN_TRY(kObjectClass.load(thread));
  library_layout.cloneable_class = KILN_TRY(kCloneable.load(thread));
  library_layout.serializable_class = KILN_TRY(kSerializable.load(thread));
  KILN_TRY(create_primitive_classes(thread));
  KILN_TRY(make_first_mirrors(thread));
  library_layout.string_class = KILN_TRY(kStringClass.load(thread));
  library_layout.throwable_class = KILN_TRY(kThrowableClass.load(thread));
  for (KnownClass* known : {&kStringClass, &kSystemClass, &kClassClass}) KILN_TRY(known->initialize(thread));
  return {};
}

// The class's initialiser sets these final fields to zero, and expects the VM to overwrite them.
Result<void> describe_machine(Thread& thread) {
  KILN_TRY(kUnsafeConstants.initialize(thread));
  kAddressSize.set(sizeof(void*));
  kLibraryPageSize.set(kPageSize);
  kUnalignedAccess.set(true);
  return {};
}

std::string describe_place(const TracedFrame& frame) {
  const Method& method = *frame.method;
  const Module& module = *method.holder->package->module;
  return concat(method.holder->java_name(), '.', method.name, '(',
                module.is_named() ? concat(module.name, module.version ? "@" : "", module.version, '/') : "",
                method.is_native() ? "Native Method"
                                   : concat(method.holder->file->source_file, ':', method.code().line_at(frame.bci)),
                ')');
}

// Whoever adds a shutdown hook initialises the class that runs them.
bool is_nothing_left_to_do(Thread& thread) {
  bool is_alone = true;
  ThreadList::for_each([&](Thread& other) { is_alone &= other.is_daemon || &other == &thread; });
  const Class* hooks = kShutdown.if_loaded();
  return is_alone && thread.pending_exception == nullptr && (hooks == nullptr || hooks->state <= ClassState::Linked);
}

}  // namespace

std::string describe_failure(Object& throwable) {
  std::string text = throwable.klass().java_name();
  if (const auto message = throwable_message(throwable)) text += concat(": ", *message);
  for (const TracedFrame& frame : recorded_frames(throwable)) text += concat("\n\tat ", describe_place(frame));
  if (Object* cause = throwable_cause(throwable)) text += concat("\nCaused by: ", describe_failure(*cause));
  return text;
}

Result<void> boot_library(Thread& thread) {
  KILN_TRY(load_first_classes(thread));
  KILN_TRY(describe_machine(thread));
  KILN_TRY(create_main_thread(thread));
  KILN_TRY(prepare_errors(thread));
  // These hand the rest of the library its private access to them, and Reference starts its handler thread.
  for (KnownClass* known : {&kModuleClass, &kReflectedMethod, &kReference}) KILN_TRY(known->initialize(thread));

  KILN_TRY(kInitPhase1(thread));
  KILN_TRY(start_service_thread(thread, "Signal Dispatcher", dispatch_signals));
  if (KILN_TRY(kInitPhase2(thread, false, false)) != 0) halt(thread, 1);  // it has told why
  return kInitPhase3(thread);
}

void boot(Thread& thread, BootOptions options, Result<void> (*bring_up)(Thread&)) {
  current_options = std::move(options);
  library = &class_library();
  dynamic_linker = &library_linker();
  register_mirror_roots();
  register_reference_roots();
  register_interned_strings();
  if (auto opened = open_java_library(current_options.java_home); !opened.ok()) fail_to_start(opened.failure());
  create_bootstrap_loader(current_options.java_home, current_options.appended_boot_path,
                          current_options.preview_enabled);
  patch_modules();
  if (!bring_up(thread).ok()) fail_to_start(describe_failure(*thread.take_exception()) + '\n');
}

const BootOptions& boot_options() { return current_options; }

void shut_down(Thread& thread, int exit_code) {
  if (is_nothing_left_to_do(thread)) halt(thread, exit_code);
  end_java_thread(thread);
  // Hooks are Java code, which needs a current thread; and "main" has ended. With no memory left, they cannot run.
  const bool can_run_java = adopt_thread(thread, "DestroyJavaVM", nullptr).ok();
  thread.take_exception();
  ThreadList::await_non_daemons(thread);
  if (can_run_java && kShutdown.if_loaded() != nullptr && !kRunHooks(thread).ok()) thread.take_exception();
  halt(thread, exit_code);
}

void halt(Thread& thread, int exit_code) {
  static BlockingMutex first_to_halt;
  first_to_halt.lock();
  for (const auto& action : exit_actions) action(thread, exit_code);
  std::fflush(nullptr);
  _exit(exit_code);
}

void at_exit(std::function<void(Thread&, int exit_code)> action) { exit_actions.push_back(std::move(action)); }

extern "C" JNIEXPORT void JVM_BeforeHalt() {}

extern "C" JNIEXPORT void JVM_Halt(jint exit_code) {
  const InVm scope;
  halt(scope.thread, exit_code);
}

}  // namespace kiln::jdk
