#include "jdk-stubs/support/references.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "gc/roots.h"
#include "jdk-stubs/jni/tables.h"
#include "runtime/threads/thread_list.h"

namespace kiln::jdk {
namespace {

struct SharedReferences {
  std::mutex mutex;  // no holder reaches a safepoint, so the collector need not take it
  std::unordered_map<Object*, size_t> global_counts;
  std::unordered_set<Object**> weak_cells;
};

SharedReferences& shared = *new SharedReferences;

void visit_references(gc::RootVisitor& visitor) {
  for (const auto& [object, count] : shared.global_counts) visitor.visit(object);
  ThreadList::for_each([&](Thread& thread) {
    if (thread.attachment == nullptr) return;
    for (Object* object : native_context(thread).locals) visitor.visit(object);
    for (Object* object : native_context(thread).locks) visitor.visit(object);
  });
}

void clear_dead_cells(gc::IsLive is_live) {
  for (Object** cell : shared.weak_cells) {
    if (*cell != nullptr && !is_live(*cell)) *cell = nullptr;
  }
}

}  // namespace

NativeContext::NativeContext() : env{&jni_functions()} {}

jobject new_local(Thread& thread, Object* object) {
  if (object != nullptr) native_context(thread).locals.push_back(object);
  return reinterpret_cast<jobject>(object);
}

// Only the newest frame is searched: the same object in an older one is another reference.
void delete_local(Thread& thread, jobject reference) {
  std::vector<Object*>& locals = native_context(thread).locals;
  const std::array<Object*, 2> wanted{reinterpret_cast<Object*>(reference), nullptr};
  const auto found = std::find_first_of(locals.rbegin(), locals.rend(), wanted.begin(), wanted.end());
  if (found == locals.rend() || *found == nullptr) return;
  *found = locals.back();
  locals.pop_back();
}

jobject new_global(Object* object) {
  if (object == nullptr) return nullptr;
  const std::lock_guard lock(shared.mutex);
  ++shared.global_counts[object];
  return pointer_to<_jobject>(address_of(object) + kGlobalTag);
}

void delete_global(jobject reference) {
  const std::lock_guard lock(shared.mutex);
  const auto found = shared.global_counts.find(pointer_to<Object>(address_of(reference) - kGlobalTag));
  if (found != shared.global_counts.end() && --found->second == 0) shared.global_counts.erase(found);
}

jobject new_weak(Object* object) {
  if (object == nullptr) return nullptr;
  const std::lock_guard lock(shared.mutex);
  Object** cell = *shared.weak_cells.insert(new Object*(object)).first;
  return pointer_to<_jobject>(address_of(cell) + kWeakTag);
}

void delete_weak(jobject reference) {
  const std::lock_guard lock(shared.mutex);
  auto* cell = pointer_to<Object*>(address_of(reference) - kWeakTag);
  if (shared.weak_cells.erase(cell) != 0) delete cell;
}

void register_reference_roots() {
  gc::add_root_source("JNI references", visit_references);
  gc::add_weak_table("JNI weak references", clear_dead_cells);
}

}  // namespace kiln::jdk
