// Which options an image can serve.

#include <algorithm>

#include "jdk-stubs/image/library_image.h"

extern "C" int JVM_ActiveProcessorCount();

namespace kiln::jdk {

namespace {

// Each combination of values gets an image of its own.
constexpr std::string_view kKeyed[] = {"file.encoding", "user.language",   "user.country",
                                       "user.variant",  "jdk.module.main", "jdk.module.addmods.0"};

// Read by no class that stays initialised in the image.
constexpr std::string_view kReadLater[] = {
    "java.class.path",          "sun.java.command", "sun.java.launcher", "java.library.path", "java.io.tmpdir",
    "java.awt.headless",        "user.timezone",    "user.home",         "user.name",         "user.dir",
    "jdk.internal.javac.source"};

// Any other property with such a name may be one that the saved classes have read.
constexpr std::string_view kLibraryPrefixes[] = {"java.", "javax.", "jdk.",  "sun.",  "com.sun.", "user.",
                                                 "file.", "os.",    "line.", "path.", "native."};

}  // namespace

std::optional<BootOptions> options_for_image(const BootOptions& options) {
  if (!options.appended_boot_path.empty() || options.preview_enabled || options.system_assertions ||
      !options.assertion_rules.empty()) {
    return std::nullopt;
  }
  BootOptions shared{.java_home = options.java_home};
  for (const auto& property : options.properties) {
    const std::string& name = property.first;
    if (std::ranges::count(kKeyed, name) != 0) {
      shared.properties.push_back(property);
    } else if (std::ranges::count(kReadLater, name) == 0 &&
               std::ranges::any_of(kLibraryPrefixes,
                                   [&](std::string_view prefix) { return name.starts_with(prefix); })) {
      return std::nullopt;
    }
  }
  return shared;
}

int processor_count() { return JVM_ActiveProcessorCount(); }

}  // namespace kiln::jdk
