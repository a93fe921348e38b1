// Making the java.lang.Class of a class. The mirror's life is the class's, so this also decides what keeps it alive.
#include <algorithm>
#include <mutex>
#include <vector>

#include "gc/roots.h"
#include "jdk-stubs/library/class_library.h"
#include "jdk-stubs/loading/loaders.h"
#include "jdk-stubs/support/mirrors.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/memory/allocation.h"

namespace kiln::jdk {
namespace {

constinit KnownField<Object*> kLoaderOfMirror(kClassClass, "classLoader");
constinit KnownField<Object*> kComponentType(kClassClass, "componentType");
constinit KnownField<Object*> kClassData(kClassClass, "classData");

KILN_SAVED std::pmr::vector<Object*>* permanent_mirrors = nullptr;
size_t old_mirror_count = 0;           // those that a young collection has seen; a heap walk marks nothing
constinit std::mutex permanent_mutex;  // no holder reaches a safepoint, so the collector need not take it

void visit_permanent_mirrors(gc::RootVisitor& visitor) {
  if (permanent_mirrors == nullptr) return;
  const size_t first = gc::is_young_collection() ? old_mirror_count : 0;
  for (Object* mirror : std::span(*permanent_mirrors).subspan(first)) visitor.visit(mirror);
  if (gc::is_young_collection()) old_mirror_count = permanent_mirrors->size();
}

// For a nested class, only its InnerClasses entry knows the flags that the source declared.
uint16_t declared_modifiers(const Class& klass) {
  constexpr uint16_t kVisibility = AccessFlags::kPublic | AccessFlags::kProtected | AccessFlags::kPrivate;
  constexpr uint16_t kNoInstancesOrSubclasses = AccessFlags::kAbstract | AccessFlags::kFinal;
  if (klass.is_primitive()) return AccessFlags::kPublic | kNoInstancesOrSubclasses;
  if (klass.is_array()) return (declared_modifiers(klass.element()) & kVisibility) | kNoInstancesOrSubclasses;
  const auto entries = klass.file->inner_classes;
  const auto own = std::ranges::find(
      entries, klass.file->name(), [&](const classfile::InnerClass& entry) { return klass.pool().text(entry.inner); });
  return (own != entries.end() ? own->access : klass.access).bits & kClassFlags & ~AccessFlags::kSuper;
}

Result<void> anchor(Thread& thread, Class& klass) {
  if (!klass.is_unloadable) {
    const std::lock_guard lock(permanent_mutex);
    permanent_mirrors->push_back(klass.mirror);
    return {};
  }
  if (klass.is_array()) return keep_alive(thread, *klass.component, klass.mirror);
  const bool is_unloaded_alone = klass.arena != &klass.loader->arena;
  return is_unloaded_alone ? Result<void>() : tie_to_loader(thread, *klass.loader, *klass.mirror);
}

}  // namespace

Result<void> make_mirror(Thread& thread, Class& klass, Object* protection_domain, Object* class_data) {
  if (library_layout.class_class == nullptr) return {};
  Object& mirror = *KILN_TRY(new_instance(thread, *library_layout.class_class));
  mirror.field<Class*>(library_layout.mirror_class) = &klass;
  klass.mirror = &mirror;
  klass.modifiers.bits = declared_modifiers(klass);
  kLoaderOfMirror.set(mirror, klass.loader->object);
  kMirrorModule.set(mirror, klass.package->module->object);
  kMirrorProtectionDomain.set(mirror, protection_domain);
  kClassData.set(mirror, class_data);
  if (klass.is_array()) kComponentType.set(mirror, klass.component->mirror);
  return anchor(thread, klass);
}

void register_mirror_roots() { gc::add_root_source("mirrors", visit_permanent_mirrors); }

Result<void> make_first_mirrors(Thread& thread) {
  permanent_mirrors = permanent_arena().make<std::pmr::vector<Object*>>(&permanent_arena());
  Class* class_class = KILN_TRY(kClassClass.load(thread));
  KILN_TRY(link_class(thread, *class_class));
  library_layout.class_class = class_class;

  std::vector<Class*> early;
  for_each_class([&](Class& klass) { early.push_back(&klass); });
  std::ranges::partition(early, [](const Class* klass) { return !klass->is_array(); });
  for (Class* klass : early) KILN_TRY(make_mirror(thread, *klass, nullptr, nullptr));
  return {};
}

}  // namespace kiln::jdk
