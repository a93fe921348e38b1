#include "jdk-stubs/support/mirrors.h"

#include <mutex>

#include "jdk-stubs/support/strings.h"
#include "runtime/loading/class_loading.h"

namespace kiln::jdk {
namespace {

constinit KnownField<Loader*> kLoaderRecord(kClassLoaderClass, "vmLoader");
constinit KnownField<Object*> kNameAndId(kClassLoaderClass, "nameAndId");
constinit KnownField<Object*> kParent(kClassLoaderClass, "parent");
constinit KnownField<Object*> kParallelLockMap(kClassLoaderClass, "parallelLockMap");
constinit KnownField<Object*> kUnnamedModule(kClassLoaderClass, "unnamedModule");

constinit std::mutex creation_mutex;

Symbol description_of(Object* class_loader, Arena& arena) {
  if (class_loader == nullptr) return bootstrap_loader().description;
  Object* name = kNameAndId.get(*class_loader);
  return Symbol::intern(name != nullptr ? to_modified_utf8(*name) : class_loader->klass().java_name(), arena);
}

void describe(Loader& loader, Object& object) {
  const Class& type = object.klass();
  loader.description = description_of(&object, loader.arena);
  loader.is_jdk = type.name == "jdk/internal/loader/ClassLoaders$PlatformClassLoader" && type.loader->is_bootstrap();
  loader.is_built_in =
      loader.is_jdk || (type.name == "jdk/internal/loader/ClassLoaders$AppClassLoader" && type.loader->is_bootstrap());
  loader.arena.is_permanent = loader.is_built_in;
  if (!loader.is_built_in) loader.parent_description = description_of(kParent.get(object), loader.arena);
  loader.is_parallel_capable = kParallelLockMap.get(object) != nullptr;
  if (Object* module = kUnnamedModule.get(object)) {
    loader.unnamed_module->object = module;
    kModuleRecord.set(*module, loader.unnamed_module);
  }
}

}  // namespace

Loader& loader_of(Object* class_loader) {
  if (class_loader == nullptr) return bootstrap_loader();
  if (Loader* known = kLoaderRecord.get(*class_loader)) return *known;
  const std::lock_guard lock(creation_mutex);
  if (Loader* known = kLoaderRecord.get(*class_loader)) return *known;
  Loader& loader = create_loader(*class_loader);
  describe(loader, *class_loader);
  kLoaderRecord.set(*class_loader, &loader);
  return loader;
}

Result<Object*> name_of_class(Thread& thread, Class& klass) {
  Object* name = kMirrorName.get(*klass.mirror);
  if (name != nullptr) return name;
  name = KILN_TRY(intern(thread, klass.java_name()));
  kMirrorName.set(*klass.mirror, name);
  return name;
}

Result<Array*> new_class_array(Thread& thread, std::span<Class* const> classes) {
  Array* array = KILN_TRY(kClassClass.new_array(thread, classes.size()));
  for (size_t index = 0; index < classes.size(); ++index) gc::store_element(*array, index, classes[index]->mirror);
  return array;
}

}  // namespace kiln::jdk
