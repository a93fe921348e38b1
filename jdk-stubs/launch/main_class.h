// Running a program's main method. The library's LauncherHelper finds and checks the main class, so the rules and the
// messages are those of `java`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "jdk-stubs/support/known.h"
#include "runtime/threads/thread.h"

namespace kiln::jdk {

inline constinit KnownClass kLauncherHelperClass("sun/launcher/LauncherHelper");

enum class LaunchMode { Class = 1, Jar, Module, Source };  // LauncherHelper's numbers

// In source mode this is the main class. It compiles the file that its first argument names, and runs that.
inline constexpr const char* kSourceLauncher = "jdk.compiler/com.sun.tools.javac.launcher.Main";
inline constexpr const char* kSourceVersionProperty = "jdk.internal.javac.source";

// `name` is that of a class, a jar or module[/class]. If it yields no class with a proper main method, the library says
// why and calls System.exit(1).
Result<Class*> load_main_class(Thread& thread, LaunchMode mode, std::string_view name);

Result<void> run_main(Thread& thread, Class& main_class, std::span<const std::string> arguments);

// Asks the system class loader for a class by its binary name, and throws what that throws.
Result<Class*> load_application_class(Thread& thread, std::string_view name);

// Decodes text from the command line, as the locale says.
Result<Object*> new_platform_string(Thread& thread, std::string_view text);

}  // namespace kiln::jdk
