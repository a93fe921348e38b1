#include "runtime/loading/boot_source.h"

#include <map>

#include "base/image_memory.h"
#include "base/split.h"
#include "base/text.h"
#include "runtime/loading/class_containers.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/modules.h"
#include "runtime/loading/namespaces.h"
#include "runtime/loading/unloading.h"

namespace kiln {

namespace {

struct BootPaths {
  std::string java_home;
  std::string appended;
  std::map<std::string, std::string, std::less<>> patches;  // by module
  bool preview_enabled = false;
};

BootPaths& paths = *new BootPaths;

// `search_path` is a list of folders and jars, with colons between them.
std::optional<BootClassFile> search(std::string_view search_path, const std::string& file) {
  for (const std::string_view entry : split(search_path, ':')) {
    const std::string container(entry);
    if (FileContents bytes = read_from_container(container, file)) return {{std::move(*bytes), container}};
  }
  return std::nullopt;
}

}  // namespace

void create_bootstrap_loader(const std::string& java_home, std::string_view appended_path, bool preview_enabled) {
  paths.java_home = java_home;
  paths.appended = appended_path;
  paths.preview_enabled = preview_enabled;
  register_with_collector();
  if (is_image_mapped()) return;
  create_registry();
  create_base_module();
}

void patch_module(std::string_view module, std::string_view path) { paths.patches.emplace(module, path); }

bool is_preview_enabled() { return paths.preview_enabled; }

Module* boot_module_of(Symbol class_name) {
  if (!is_base_module_defined()) return &base_module();
  const HeldSymbol package_name = Symbol::find(package_name_of(class_name.view()));
  const Package* package = find_package(bootstrap_loader(), package_name);
  return package != nullptr && package->module->is_named() ? package->module : nullptr;
}

std::optional<BootClassFile> read_boot_class(Symbol name) {
  const std::string file = concat(name, ".class");
  const Module* module = boot_module_of(name);
  if (module == nullptr) return search(paths.appended, file);
  if (const auto patch = paths.patches.find(module->name.view()); patch != paths.patches.end()) {
    if (std::optional<BootClassFile> patched = search(patch->second, file)) return patched;
  }
  FileContents bytes = read_from_image(paths.java_home, module->name.c_str(), file);
  if (!bytes) return std::nullopt;
  return {{std::move(*bytes), concat("jrt:/", module->name)}};
}

}  // namespace kiln
