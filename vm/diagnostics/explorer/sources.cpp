#include "diagnostics/explorer/sources.h"

#include <charconv>
#include <filesystem>
#include <fstream>

#include "base/split.h"
#include "base/text.h"
#include "diagnostics/explorer/listeners.h"
#include "diagnostics/explorer/recording.h"
#include "model/loader.h"

namespace kiln::explorer {
namespace {

constexpr std::string_view kUsualFolders = ".:src:src/main/java";
constexpr size_t kLargestSource = kMB / 2;

// Empty for a URL of another kind.
std::string path_of(std::string_view url) {
  constexpr std::string_view kScheme = "file:";
  std::string path;
  for (size_t at = kScheme.size(); url.starts_with(kScheme) && at < url.size(); ++at) {
    uint8_t byte = url[at];
    if (byte == '%' && at + 2 < url.size()) {
      std::from_chars(&url[at + 1], &url[at + 2] + 1, byte, 16);
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

bool record_file(const std::string& name, const std::string& path) {
  std::error_code error;
  const size_t size = std::filesystem::file_size(path, error);
  if (error || size > kLargestSource) return false;
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size))) return false;
  record(List::Sources, Json::object({{"name", name}, {"path", path}, {"text", text}}));
  return true;
}

}  // namespace

std::string source_name(const Class& klass) {
  const Symbol file = klass.file->source_file;
  if (!file || file.view().find('/') != std::string_view::npos) return "";
  return concat(klass.package->name, klass.package->name.view().empty() ? "" : "/", file);
}

Sources::Sources(std::string_view source_path) {
  for (const std::string_view folder : split(source_path.empty() ? kUsualFolders : source_path, ':')) {
    folders_.emplace_back(folder.empty() ? "." : folder);
  }
}

void Sources::record_for(const Class& klass, std::string_view origin) {
  const std::string name = source_name(klass);
  const std::lock_guard guard(mutex_);
  if (name.empty() || !sought_.insert(name).second) return;
  // In source-file mode, the origin is the source itself.
  const std::string home = path_of(origin);
  if (home.ends_with(concat('/', klass.file->source_file)) && record_file(name, home)) return;
  if (home.ends_with('/') && record_file(name, home + name)) return;
  for (const std::string& folder : folders_) {
    if (record_file(name, concat(folder, '/', name))) return;
  }
}

}  // namespace kiln::explorer
