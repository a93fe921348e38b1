// What the launcher asks the library about the JDK and the program, apart from running it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/threads/thread.h"

namespace kiln::jdk {

// These print, for -version, -XshowSettings, --list-modules and --describe-module.
Result<void> print_version(Thread& thread, bool on_stderr);
Result<void> print_settings(Thread& thread, std::string_view option);
Result<void> list_modules(Thread& thread);
Result<void> describe_module(Thread& thread, std::string_view name);

// The names of the modules on the module path. It works also after the boot layer has failed.
Result<std::vector<std::string>> modules_on_module_path(Thread& thread);

inline constexpr std::string_view kManifestName = "META-INF/MANIFEST.MF";

// A jar as the application class loader will read it, so the launcher and the loader never disagree about one. Keep it
// on the stack. While it is open, the library reads the jar's directory only once, however often it opens the jar.
class ApplicationJar {
 public:
  static Result<ApplicationJar> open(Thread& thread, std::string_view path);

  Result<bool> contains(Thread& thread, std::string_view name) const;
  Result<std::string> read(Thread& thread, std::string_view name, int32_t most_bytes) const;
  Result<std::vector<std::string>> names(Thread& thread) const;
  Result<std::optional<std::string>> main_class(Thread& thread) const;

 private:
  Object* file_ = nullptr;
};

}  // namespace kiln::jdk
