#include "launcher/jdk_home.h"

#include <cstdlib>

#include "base/split.h"
#include "launcher/files.h"

namespace kiln::launcher {
namespace {

constexpr const char* kSystemJdks = "/usr/lib/jvm";

bool is_jdk_17(const std::string& home) {
  const std::string release = read_file(home + "/release").value_or("");
  const auto states = [&](const char* version) { return release.find(version) != std::string::npos; };
  return (states("JAVA_VERSION=\"17.") || states("JAVA_VERSION=\"17\"")) && is_file(home + "/lib/modules");
}

LaunchError no_jdk(std::string_view where) {
  return {concat("Error: Kiln runs on the class library of JDK 17, and there is none ", where),
          "install it with `apt-get install openjdk-17-jdk-headless`, or set KILN_JAVA_HOME to a JDK 17"};
}

}  // namespace

Launch<std::string> find_jdk_home() {
  if (const char* chosen = std::getenv("KILN_JAVA_HOME"); chosen != nullptr && *chosen != '\0') {
    if (!is_jdk_17(chosen)) return no_jdk(concat("in KILN_JAVA_HOME (", chosen, ")"));
    return real_path(chosen);
  }
  if (const char* home = std::getenv("JAVA_HOME"); home != nullptr && is_jdk_17(home)) return real_path(home);

  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path == nullptr ? "" : path, ':')) {
    const std::string java = concat(folder, "/java");
    if (!is_file(java)) continue;
    constexpr std::string_view kInHome = "/bin/java";
    std::string home = real_path(java);
    if (!home.ends_with(kInHome)) continue;
    home.resize(home.size() - kInHome.size());
    if (is_jdk_17(home)) return home;
  }
  for (const std::string& name : names_in_folder(kSystemJdks)) {
    if (const std::string home = concat(kSystemJdks, '/', name); is_jdk_17(home)) return real_path(home);
  }
  return no_jdk(concat("in JAVA_HOME, on PATH or in ", kSystemJdks));
}

}  // namespace kiln::launcher
