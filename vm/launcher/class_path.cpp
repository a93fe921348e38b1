#include "launcher/class_path.h"

#include "base/split.h"
#include "launcher/files.h"

namespace kiln::launcher {
namespace {

std::vector<std::string> jars_matching(const std::string& entry) {
  std::vector<std::string> jars;
  if ((entry != "*" && !entry.ends_with("/*")) || is_file(entry)) return jars;
  const std::string folder = entry.substr(0, entry.size() - 1);
  for (const std::string& name : names_in_folder(folder.empty() ? "." : folder)) {
    const bool is_jar = name.ends_with(".jar") || name.ends_with(".JAR");
    if (is_jar && name.find(':') == std::string::npos) jars.push_back(folder + name);
  }
  return jars;
}

}  // namespace

std::vector<std::string> ClassPath::entries() const {
  std::vector<std::string> all;
  for (const std::string_view entry : split(value, ':')) all.emplace_back(entry.empty() ? "." : entry);
  return all;
}

std::string expand_wildcards(std::string_view path) {
  std::vector<std::string> entries;
  for (const std::string_view entry : split(path, ':')) {
    const std::vector<std::string> jars = jars_matching(std::string(entry));
    entries.push_back(jars.empty() ? std::string(entry) : join(jars, ":"));
  }
  return join(entries, ":");
}

}  // namespace kiln::launcher
