#include "jdk-stubs/loading/loaders.h"

#include <algorithm>

#include "base/events.h"
#include "classfile/descriptor.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/strings.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/events.h"
#include "runtime/loading/initialization.h"
#include "runtime/threads/monitor.h"

namespace kiln::jdk {

namespace {

constexpr size_t kLongestName = 0xffff;  // no class file can hold a longer one

constinit KnownMethod<Object*> kLoadClass(kClassLoaderClass, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
constinit KnownField<Object*> kKeptObjects(kClassLoaderClass, "classes");  // a list that the library never reads
constinit KnownClass kArrayListClass("java/util/ArrayList");
constinit KnownMethod<bool> kAdd(kArrayListClass, "add", "(Ljava/lang/Object;)Z");

Result<Class*> find_by_text(Thread& thread, Loader& loader, const char* name) {
  if (name == nullptr || std::string_view(name).size() > kLongestName) return nullptr;
  return find_class(thread, loader, HeldSymbol(name));
}

Result<Class*> find_in_boot_loader(Thread& thread, const char* name) {
  return find_by_text(thread, bootstrap_loader(), name);
}

// Class.forName()
Result<Class*> find_for_caller(Thread& thread, const char* name, bool initialize, Loader& loader) {
  Class* klass = KILN_TRY(find_by_text(thread, loader, name));
  if (klass == nullptr) return raise(thread, Error::ClassNotFoundException, name == nullptr ? "" : name);
  if (initialize) KILN_TRY(initialize_class(thread, *klass));
  return klass;
}

Result<Class*> find_from_class(Thread& thread, const char* name, bool initialize, Class* from) {
  Class* klass =
      KILN_TRY(require_class(thread, from == nullptr ? bootstrap_loader() : *from->loader, HeldSymbol(name)));
  if (initialize) KILN_TRY(initialize_class(thread, *klass));
  return klass;
}

Class* find_loaded(Loader& loader, Object* binary_name) {
  if (binary_name == nullptr) return nullptr;
  std::string name = to_modified_utf8(*binary_name);
  emit([&] { return LoaderConsulted{loader, name}; });
  std::ranges::replace(name, '.', '/');
  return find_loaded_class(loader, name.starts_with('[') ? HeldSymbol(name) : Symbol::find(name));
}

Result<Class*> find_primitive(Thread& thread, const char* name) {
  for (const char letter : std::string_view("ZBCSIJFDV")) {
    if (Class& klass = primitive_class(basic_type_of(letter)); klass.name == name) return &klass;
  }
  return raise(thread, Error::ClassNotFoundException, name);
}

}  // namespace

Result<void> tie_to_loader(Thread& thread, Loader& loader, Object& object) {
  if (loader.is_bootstrap()) return {};
  Object* list = kKeptObjects.get(*loader.object);
  const Synchronized lock(thread, *list);
  KILN_TRY(kAdd(thread, list, &object));
  return {};
}

Result<Class*> load_through_loader(Thread& thread, Loader& loader, Symbol name) {
  Object* mirror = KILN_TRY(kLoadClass(thread, loader.object, KILN_TRY(new_string(thread, dotted(name.view())))));
  if (mirror == nullptr) return nullptr;
  Class& klass = class_of_mirror(*mirror);
  // The name must mean this class for as long as the loader lives, even if nothing else leads to the defining loader.
  if (klass.is_unloadable && klass.loader != &loader) KILN_TRY(tie_to_loader(thread, loader, *mirror));
  return &klass;
}

KILN_ENTRY(JVM_FindClassFromBootLoader, find_in_boot_loader)
KILN_ENTRY(JVM_FindClassFromCaller, find_for_caller)
KILN_ENTRY(JVM_FindClassFromClass, find_from_class)
KILN_ENTRY(JVM_FindLoadedClass, find_loaded)
KILN_ENTRY(JVM_FindPrimitiveClass, find_primitive)

}  // namespace kiln::jdk
