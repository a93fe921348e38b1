#include "runtime/loading/unloading.h"

#include "gc/roots.h"
#include "runtime/loading/namespaces.h"

namespace kiln {

namespace {

void visit_loaders(gc::RootVisitor& visitor) {
  const std::lock_guard guard(loading_lock);
  for (const Loader* loader : registry().loaders) {
    visitor.visit(loader->object);
    for (const auto& [name, module] : loader->names->modules) visitor.visit(module.object);
  }
}

}  // namespace

void register_with_collector() { gc::add_root_source("class loaders", visit_loaders); }

}  // namespace kiln
