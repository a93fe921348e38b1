// Starting and ending the class library.
//
// jdk-stubs is the seam between OpenJDK 17's class library and the VM. It alone knows the library's private names.
// The library calls it through JNI, the JVM_* entry points and builtins; the VM calls it through runtime/library.h.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "jdk-stubs/support/known.h"
#include "runtime/threads/thread.h"

namespace kiln::jdk {

struct AssertionRule {
  std::string name;  // of a class or package, with dots; empty for the unnamed package
  bool is_package = false;
  bool enabled = false;
};

struct BootOptions {
  std::string java_home;
  std::string appended_boot_path;  // -Xbootclasspath/a
  bool preview_enabled = false;
  // Added to the VM's own, and later ones win: -D, java.class.path, sun.java.command, jdk.module.*.
  std::vector<std::pair<std::string, std::string>> properties;
  std::vector<std::string> vm_arguments;  // as RuntimeMXBean.getInputArguments() tells them
  bool user_assertions = false;
  bool system_assertions = false;
  std::vector<AssertionRule> assertion_rules;  // in the order of the command line
};

inline constinit KnownMethod<void> kInitPhase1(kSystemClass, "initPhase1", "()V");
inline constinit KnownMethod<int32_t> kInitPhase2(kSystemClass, "initPhase2", "(ZZ)I");
inline constinit KnownMethod<void> kInitPhase3(kSystemClass, "initPhase3", "()V");

// Boots the library from nothing, up to the system class loader; `thread` becomes "main".
Result<void> boot_library(Thread& thread);

// Sets up what belongs to this process, the bootstrap loader included, and then runs `bring_up`. If that fails, the
// process ends with a message and exit code 1.
void boot(Thread& thread, BootOptions options, Result<void> (*bring_up)(Thread&) = boot_library);

const BootOptions& boot_options();

// A stack trace, for times when printStackTrace() may not work.
std::string describe_failure(Object& throwable);

// The end of a program whose main method is done. Reports a pending exception as uncaught, ends the Java thread, waits
// for all other threads that are no daemons, runs the shutdown hooks, and halts.
[[noreturn]] void shut_down(Thread& thread, int exit_code);

// Runs the exit actions in the order of their registration, flushes C streams, and ends the process.
[[noreturn]] void halt(Thread& thread, int exit_code);

// `action` runs once however the program ends, System.exit() included, on a running thread while others may still run.
void at_exit(std::function<void(Thread&, int exit_code)> action);

}  // namespace kiln::jdk
