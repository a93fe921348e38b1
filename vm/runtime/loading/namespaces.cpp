#include "runtime/loading/namespaces.h"

#include "runtime/loading/class_loading.h"

namespace kiln {

namespace {

KILN_SAVED std::pmr::unsynchronized_pool_resource* pool = nullptr;
KILN_SAVED Registry* the_registry = nullptr;
KILN_SAVED Loader* bootstrap = nullptr;

Loader& add_loader(Object* object) {
  const std::lock_guard guard(loading_lock);
  auto* loader = table_allocator().new_object<Loader>();
  loader->object = object;
  loader->names = loader->arena.make<Namespace>(&loader->arena);
  loader->unnamed_module = &loader->names->modules[Symbol()];
  loader->unnamed_module->loader = loader;
  the_registry->loaders.push_back(loader);
  the_registry->new_objects.push_back(object);
  return *loader;
}

// The list is copied, so that `visit` may look classes up.
void visit_classes(const std::pmr::vector<Class*>& list, FunctionRef<void(Class&)> visit) {
  std::unique_lock guard(loading_lock);
  const std::vector<Class*> classes(list.begin(), list.end());
  guard.unlock();
  for (Class* klass : classes) visit(*klass);
}

}  // namespace

std::pmr::memory_resource& table_memory() { return *pool; }

Registry& registry() { return *the_registry; }

void register_class(Class& klass) {
  const std::lock_guard guard(loading_lock);
  (klass.is_unloadable ? the_registry->unloadable_classes : the_registry->permanent_classes).push_back(&klass);
  if (klass.is_unloadable) the_registry->new_objects.push_back(klass.mirror);
}

void create_registry() {
  Arena& arena = permanent_arena();
  pool = arena.make<std::pmr::unsynchronized_pool_resource>(std::pmr::pool_options{}, &arena);
  the_registry = arena.make<Registry>();
  bootstrap = &add_loader(nullptr);
  bootstrap->description = Symbol::intern("'bootstrap'");
  bootstrap->arena.is_permanent = bootstrap->is_built_in = bootstrap->is_jdk = bootstrap->is_parallel_capable = true;
}

Loader& bootstrap_loader() { return *bootstrap; }

Loader& create_loader(Object& object) { return add_loader(&object); }

void for_each_class(FunctionRef<void(Class&)> visit) {
  visit_classes(the_registry->permanent_classes, visit);
  for_each_unloadable_class(visit);
}

void for_each_unloadable_class(FunctionRef<void(Class&)> visit) {
  visit_classes(the_registry->unloadable_classes, visit);
}

}  // namespace kiln
