#include "runtime/loading/modules.h"

#include "runtime/errors.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/namespaces.h"

namespace kiln {

namespace {

KILN_SAVED Module* base = nullptr;

PackageExports& add_package(Module& module, Symbol name) {
  PackageExports& package = module.loader->names->packages[name];
  package.name = Symbol::intern(name.view(), module.loader->arena);
  package.module = &module;
  return package;
}

// Empty if the module can be defined.
std::string find_clash(const Module& description, std::span<const Symbol> packages) {
  const Namespace& names = *description.loader->names;
  const auto namesake = names.modules.find(description.name);
  const Module* earlier = namesake == names.modules.end() ? nullptr : &namesake->second;
  if (earlier != nullptr && earlier->object != nullptr)
    return concat("Module ", description.name, " is already defined");
  for (const Symbol name : packages) {
    const auto package = names.packages.find(name);
    if (package == names.packages.end() || package->second.module == earlier) continue;
    const Module& owner = *package->second.module;
    return concat("Package ", name, " for module ", description.name, " is already in ",
                  owner.is_named() ? concat("another module, ", owner.name, ",") : "the unnamed module",
                  " defined to the class loader");
  }
  return {};
}

}  // namespace

void create_base_module() {
  const Symbol name = Symbol::intern(kBaseModuleName);
  base = &bootstrap_loader().names->modules[name];
  base->name = name;
  base->location = Symbol::intern("jrt:/java.base");
  base->loader = &bootstrap_loader();
}

Module& base_module() { return *base; }

Result<Module*> define_module(Thread& thread, const Module& description, std::span<const Symbol> packages) {
  std::unique_lock guard(loading_lock);
  if (const std::string clash = find_clash(description, packages); !clash.empty()) {
    guard.unlock();
    return raise(thread, Error::IllegalStateException, clash);
  }
  Module& module = description.loader->names->modules[description.name];
  module = description;
  registry().new_objects.push_back(module.object);
  for (const Symbol name : packages) add_package(module, name);
  return &module;
}

void set_unnamed_boot_module(Object& object) {
  const std::lock_guard guard(loading_lock);
  bootstrap_loader().unnamed_module->object = &object;
  registry().new_objects.push_back(&object);
}

void add_reads(Module& reader, const Module* target) {
  const std::lock_guard guard(loading_lock);
  auto& relations = static_cast<ModuleRelations&>(reader);
  if (target == nullptr) {
    relations.reads_all_unnamed = true;
  } else {
    relations.reads.insert(target);
  }
}

void add_exports(Package& package, Audience audience, const Module* target) {
  const std::lock_guard guard(loading_lock);
  auto& exports = static_cast<PackageExports&>(package);
  if (audience == Audience::OneModule) exports.exported_to.insert(target);
  exports.is_exported_to_unnamed |= audience == Audience::AllUnnamed;
  exports.is_exported_to_all |= audience == Audience::All;
}

bool reads(const Module& reader, const Module& target) {
  if (!reader.is_named() || &target == base) return true;
  const std::lock_guard guard(loading_lock);
  const auto& relations = static_cast<const ModuleRelations&>(reader);
  return (relations.reads_all_unnamed && !target.is_named()) || relations.reads.contains(&target);
}

bool is_exported(const Package& package, const Module& reader) {
  if (!package.module->is_named() || package.module->is_open) return true;
  const std::lock_guard guard(loading_lock);
  const auto& exports = static_cast<const PackageExports&>(package);
  return exports.is_exported_to_all || (exports.is_exported_to_unnamed && !reader.is_named()) ||
         exports.exported_to.contains(&reader);
}

std::string_view package_name_of(std::string_view class_name) {
  const size_t slash = class_name.rfind('/');
  return class_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

Package* find_package(Loader& loader, Symbol name) {
  const std::lock_guard guard(loading_lock);
  const auto found = loader.names->packages.find(name);
  return found == loader.names->packages.end() ? nullptr : &found->second;
}

Package& package_for(Loader& loader, Symbol class_name) {
  const HeldSymbol name(package_name_of(class_name.view()));
  const std::lock_guard guard(loading_lock);
  if (const auto found = loader.names->packages.find(name); found != loader.names->packages.end()) return found->second;
  return add_package(is_base_module_defined() ? *loader.unnamed_module : *base, name);
}

void note_system_package(Package& package, std::string_view source) {
  const std::lock_guard guard(loading_lock);
  if (Symbol& noted = static_cast<PackageExports&>(package).source; !noted) noted = Symbol::intern(source);
}

std::vector<std::string> system_package_names() {
  const std::lock_guard guard(loading_lock);
  std::vector<std::string> names;
  for (const auto& [name, package] : bootstrap_loader().names->packages) {
    if (package.source && !name.view().empty()) names.emplace_back(name.view());
  }
  return names;
}

Symbol system_package_source(Symbol name) {
  const Package* package = find_package(bootstrap_loader(), name);
  const std::lock_guard guard(loading_lock);
  return package == nullptr ? Symbol() : static_cast<const PackageExports*>(package)->source;
}

}  // namespace kiln
