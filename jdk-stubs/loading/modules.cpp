// The natives of java.lang.Module and jdk.internal.loader.BootLoader: the library tells the VM about the module graph.
#include "runtime/loading/modules.h"

#include <vector>

#include "jdk-stubs/loading/loaders.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "runtime/loading/class_loading.h"

namespace kiln::jdk {

namespace {

constinit KnownField<Object*> kModuleName(kModuleClass, "name");
constinit KnownField<Object*> kModuleLoader(kModuleClass, "loader");

Symbol symbol_for(Loader& loader, Object* string) {
  return string == nullptr ? Symbol() : Symbol::intern(to_modified_utf8(*string), loader.arena);
}

Loader& loader_of_module(Object& module) { return loader_of(kModuleLoader.get(module)); }

Result<Module*> record_of(Thread& thread, Object& module) {
  if (Module* record = kModuleRecord.get(module)) return record;
  if (kModuleName.get(module) == nullptr) return loader_of_module(module).unnamed_module;
  return raise(thread, Error::IllegalArgumentException, "Module ", to_utf8(*kModuleName.get(module)),
               " is not defined");
}

// Classes that loaded before their module had an object get it now.
void attach(Module& record, Object& module) {
  kModuleRecord.set(module, &record);
  if (&record != &base_module() && &record != bootstrap_loader().unnamed_module) return;
  for_each_class([&](Class& klass) {
    if (klass.package->module == &record) kMirrorModule.set(*klass.mirror, &module);
  });
}

Result<void> define(Thread& thread, Object& module, bool is_open, Object* version, Object* location,
                    Array* package_names) {
  Loader& loader = loader_of_module(module);
  const Module description{symbol_for(loader, kModuleName.get(module)),
                           symbol_for(loader, version),
                           symbol_for(loader, location),
                           &loader,
                           &module,
                           is_open};
  std::vector<Symbol> packages(package_names == nullptr ? 0 : package_names->length);
  for (size_t index = 0; index != packages.size(); ++index)
    packages[index] = Symbol::intern(to_internal_name(*package_names->reference_at(index)), loader.arena);
  if (!loader.is_built_in) KILN_TRY(tie_to_loader(thread, loader, module));
  attach(*KILN_TRY(define_module(thread, description, packages)), module);
  return {};
}

void set_boot_unnamed_module(Object& module) {
  set_unnamed_boot_module(module);
  attach(*bootstrap_loader().unnamed_module, module);
}

Result<void> read_module(Thread& thread, Object& reader, Object* target) {
  const Module* target_record = target == nullptr ? nullptr : KILN_TRY(record_of(thread, *target));
  add_reads(*KILN_TRY(record_of(thread, reader)), target_record);
  return {};
}

Result<void> export_package(Thread& thread, Object& module, Object& package_name, Audience audience,
                            const Module* target) {
  Module* owner = KILN_TRY(record_of(thread, module));
  if (!owner->is_named() || owner->is_open) return {};
  Package* package = find_package(*owner->loader, HeldSymbol(to_internal_name(package_name)));
  if (package == nullptr || package->module != owner) {
    return raise(thread, Error::IllegalArgumentException, "Package ", to_utf8(package_name), " not found in module ",
                 owner->name);
  }
  add_exports(*package, audience, target);
  return {};
}

Result<void> export_to_module(Thread& thread, Object& module, Object& package_name, Object& target) {
  return export_package(thread, module, package_name, Audience::OneModule, KILN_TRY(record_of(thread, target)));
}

template <Audience kAudience>
Result<void> export_to(Thread& thread, Object& module, Object& package_name) {
  return export_package(thread, module, package_name, kAudience, nullptr);
}

// The location of the package's module, or the entry of -Xbootclasspath/a that holds it.
Result<Object*> system_package_location(Thread& thread, Object& internal_name) {
  const HeldSymbol name = to_symbol(internal_name);
  const Symbol source = system_package_source(name);
  if (!source) return nullptr;
  const Module& module = *find_package(bootstrap_loader(), name)->module;
  return new_string(thread, (module.location ? module.location : source).view());
}

Result<Array*> system_packages(Thread& thread) { return new_string_array(thread, system_package_names()); }

}  // namespace

KILN_ENTRY(JVM_DefineModule, define)
KILN_ENTRY(JVM_SetBootLoaderUnnamedModule, set_boot_unnamed_module)
KILN_ENTRY(JVM_AddReadsModule, read_module)
KILN_ENTRY(JVM_AddModuleExports, export_to_module)
KILN_ENTRY(JVM_AddModuleExportsToAll, export_to<Audience::All>)
KILN_ENTRY(JVM_AddModuleExportsToAllUnnamed, export_to<Audience::AllUnnamed>)
KILN_ENTRY(JVM_GetSystemPackage, system_package_location)
KILN_ENTRY(JVM_GetSystemPackages, system_packages)

}  // namespace kiln::jdk
