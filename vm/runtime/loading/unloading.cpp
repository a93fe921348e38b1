#include "runtime/loading/unloading.h"

#include <algorithm>
#include <atomic>
#include <unordered_set>
#include <vector>

#include "base/events.h"
#include "base/flags.h"
#include "gc/collector.h"
#include "gc/roots.h"
#include "runtime/code/code_life.h"
#include "runtime/code/compile_queue.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/class_details.h"
#include "runtime/loading/events.h"
#include "runtime/loading/namespaces.h"
#include "runtime/memory/heap.h"

namespace kiln {

namespace {

constexpr size_t kLeastGrowth = 32 * kMB;
// The rest of the area is for classes that exist already, and for those that report the error.
constexpr size_t kMetadataLimit = kMetadataArea.size() - 64 * kMB;

std::atomic<size_t> threshold = 0;
size_t metadata_at_start = 0;  // what a start-up image brought, which is no growth

void set_threshold() {
  const size_t in_use = metadata_in_use();
  const size_t grown = in_use - std::min(in_use, metadata_at_start);
  threshold = std::min(in_use + std::max(grown, kLeastGrowth), kMetadataLimit);
}

void visit_roots(gc::RootVisitor& visitor) {
  const std::lock_guard guard(loading_lock);
  if (gc::is_young_collection()) {
    for (Object* object : registry().new_objects) visitor.visit(object);
    return;
  }
  for (const Loader* loader : registry().loaders) {
    if (flags.ClassUnloading && !loader->is_built_in) continue;
    visitor.visit(loader->object);
    for (const auto& [name, module] : loader->names->modules) visitor.visit(module.object);
  }
}

// Moves the dead out of `items`.
template <typename T>
std::vector<T*> take_dead(std::pmr::vector<T*>& items, const auto& is_alive) {
  const auto dead = std::ranges::stable_partition(items, is_alive);
  std::vector<T*> taken(dead.begin(), dead.end());
  items.erase(dead.begin(), dead.end());
  return taken;
}

// What a surviving loader knows of others.
void forget_dead_loaders(Namespace& names, const std::unordered_set<const Loader*>& dead) {
  const auto is_dead = [&](const Loader* loader) { return dead.contains(loader); };
  const auto is_of_dead = [&](const auto* thing) { return thing != nullptr && is_dead(thing->loader); };
  for (auto& [name, module] : names.modules) std::erase_if(module.reads, is_of_dead);
  for (auto& [name, package] : names.packages) std::erase_if(package.exported_to, is_of_dead);
  for (auto& [name, constraint] : names.constraints) {
    std::erase_if(constraint.peers, is_dead);
    if (is_of_dead(constraint.required)) constraint.required = nullptr;
  }
  std::erase_if(names.constraints,
                [](const auto& entry) { return !entry.second.required && entry.second.peers.empty(); });
}

// Methods stay marked as overridden: that only keeps the compiler cautious.
void withdraw_facts(Class& klass) {
  for (Class* interface : klass.details->all_interfaces) {
    if (interface->sole_implementor == &klass) interface->sole_implementor = nullptr;
  }
}

void unload_classes(const std::vector<Class*>& dead) {
  std::vector<Arena*> own_arenas;
  for (Class* klass : dead) {
    if (!klass->is_array()) emit([&] { return ClassUnloaded{*klass}; });
    withdraw_facts(*klass);
    if (klass->is_hidden && klass->arena != &klass->loader->arena) own_arenas.push_back(klass->arena);
  }
  for (Arena* arena : own_arenas) free_class_arena(*arena);
}

void unload_loaders(const std::vector<Loader*>& dead) {
  if (dead.empty()) return;
  const std::unordered_set<const Loader*> dead_set(dead.begin(), dead.end());
  const std::lock_guard guard(loading_lock);
  for (Loader* survivor : registry().loaders) forget_dead_loaders(*survivor->names, dead_set);
  for (Loader* loader : dead) {
    std::destroy_at(loader->names);
    table_allocator().delete_object(loader);
  }
}

void unload_dead(gc::IsLive is_live) {
  std::unique_lock guard(loading_lock);
  Registry& all = registry();
  all.new_objects.clear();
  if (gc::is_young_collection() || !flags.ClassUnloading) return;
  const auto classes = take_dead(all.unloadable_classes, [&](const Class* klass) { return is_live(klass->mirror); });
  const auto loaders =
      take_dead(all.loaders, [&](const Loader* loader) { return loader->is_built_in || is_live(loader->object); });
  guard.unlock();
  if (!classes.empty()) discard_code_of_dead_objects(is_live);
  unload_classes(classes);
  unload_loaders(loaders);
}

}  // namespace

void register_with_collector() {
  metadata_at_start = metadata_in_use();
  set_threshold();
  gc::add_root_source("class loaders", visit_roots);
  gc::add_weak_table("classes", unload_dead);
}

Result<void> make_room_for_class(Thread& thread) {
  if (metadata_in_use() < threshold) return {};
  if (flags.ClassUnloading) with_compiler_paused([] { collector().collect_all("Metadata GC Threshold"); });
  set_threshold();
  if (metadata_in_use() < kMetadataLimit) return {};
  return raise_object(thread, library->out_of_memory_error(thread, "Metaspace"));
}

Arena& create_class_arena() {
  const std::lock_guard guard(loading_lock);
  return *table_allocator().new_object<Arena>(Arena::Kind::Metadata);
}

void free_class_arena(Arena& arena) {
  const std::lock_guard guard(loading_lock);
  table_allocator().delete_object(&arena);
}

}  // namespace kiln
