#include "runtime/loading/namespaces.h"

#include "runtime/loading/class_loading.h"

namespace kiln {

namespace {

KILN_SAVED std::pmr::unsynchronized_pool_resource* pool = nullptr;
KILN_SAVED Registry* the_registry = nullptr;
KILN_SAVED Loader* bootstrap = nullptr;

Loader& add_loader(Object* object) {
  const std::lock_guard guard(loading_lock);
  std::pmr::polymorphic_allocator<> allocator(pool);
  auto* loader = allocator.new_object<Loader>();
  loader->object = object;
  loader->names = allocator.new_object<Namespace>();
  loader->unnamed_module = &loader->names->modules[Symbol()];
  loader->unnamed_module->loader = loader;
  the_registry->loaders.push_back(loader);
  return *loader;
}

}  // namespace

std::pmr::memory_resource& table_memory() { return *pool; }

Registry& registry() { return *the_registry; }

void register_class(Class& klass) {
  const std::lock_guard guard(loading_lock);
  the_registry->classes.push_back(&klass);
}

void create_registry() {
  Arena& arena = permanent_arena();
  pool = arena.make<std::pmr::unsynchronized_pool_resource>(std::pmr::pool_options{}, &arena);
  the_registry = arena.make<Registry>();
  bootstrap = &add_loader(nullptr);
  bootstrap->description = Symbol::intern("'bootstrap'");
  bootstrap->is_built_in = bootstrap->is_jdk = bootstrap->is_parallel_capable = true;
}

Loader& bootstrap_loader() { return *bootstrap; }

Loader& create_loader(Object& object) { return add_loader(&object); }

// The list is copied, so that `visit` may look classes up. No class is unloaded unless `visit` reaches a safepoint.
void for_each_class(FunctionRef<void(Class&)> visit) {
  std::unique_lock guard(loading_lock);
  const std::vector<Class*> classes(the_registry->classes.begin(), the_registry->classes.end());
  guard.unlock();
  for (Class* klass : classes) visit(*klass);
}

}  // namespace kiln
