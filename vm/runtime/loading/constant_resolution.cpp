// Stage 4 for the pool entries that stand for a class or a constant (JVMS 5.4.3.1, 5.4.3.5, 5.4.3.6).
#include "base/events.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/access.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/events.h"
#include "runtime/loading/namespaces.h"
#include "runtime/loading/outcomes.h"
#include "runtime/loading/resolution.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/thread.h"

namespace kiln {

namespace {

using classfile::ConstantPool;
using classfile::Tag;

template <typename T>
Result<T*> resolve_entry(Thread& thread, Class& from, PoolIndex index,
                         Result<T*> (*compute)(Thread&, Class&, PoolIndex)) {
  if (T* known = from.resolved<T>(index)) return known;
  T* value = nullptr;
  const auto has_value = [&] { return from.resolved<T>(index) != nullptr; };
  const auto resolve = [&]() -> Result<void> {
    value = KILN_TRY(compute(thread, from, index));
    return {};
  };
  const auto publish = [&] {
    from.resolved_entries[ConstantPool::at(index)].store(value, std::memory_order_release);
    return value != nullptr;
  };
  KILN_TRY(resolve_once(thread, {from, index, ConstantPool::at(index), has_value}, resolve, publish));
  return from.resolved<T>(index);
}

Result<Class*> load_accessible_class(Thread& thread, Class& from, PoolIndex index) {
  Class* target = KILN_TRY(require_class(thread, *from.loader, from.pool().text(index)));
  KILN_TRY(check_class_access(thread, from, *target));
  emit([&] { return ReferenceResolved{from, index, *target}; });
  return target;
}

Result<Object*> make_object(Thread& thread, Class& from, PoolIndex index) {
  const ConstantPool& pool = from.pool();
  if (pool.tag(index) == Tag::String) return library->intern(thread, pool.text(index).view());
  KILN_TRY(thread.check_stack());  // a dynamic constant may depend on itself
  if (pool.tag(index) == Tag::MethodType) return dynamic_linker->method_type(thread, from, pool.text(index));
  if (pool.tag(index) == Tag::MethodHandle) return dynamic_linker->method_handle(thread, from, index);
  return dynamic_linker->dynamic_constant(thread, from, index);
}

Result<Object*> make_lasting_object(Thread& thread, Class& from, PoolIndex index) {
  Object* object = KILN_TRY(make_object(thread, from, index));
  if (object != nullptr) KILN_TRY(keep_alive(thread, from, object));
  return object;
}

// A built-in loader would give the same answer as the bootstrap loader, for a class in one of the latter's modules.
Class* find_without_loading(Loader& loader, Symbol name) {
  if (Class* known = find_loaded_class(loader, name)) return known;
  Class* klass = loader.is_built_in ? find_loaded_class(bootstrap_loader(), name) : nullptr;
  return klass != nullptr && klass->package->module->is_named() ? klass : nullptr;
}

}  // namespace

Result<Class*> resolve_class(Thread& thread, Class& from, PoolIndex index) {
  return resolve_entry(thread, from, index, load_accessible_class);
}

Class* try_resolve_class(Class& from, PoolIndex index) {
  if (auto* known = from.resolved<Class>(index)) return known;
  Class* target = find_without_loading(*from.loader, from.pool().text(index));
  if (target == nullptr || !can_access_class(from, *target)) return nullptr;
  const std::lock_guard guard(loading_lock);
  if (has_other_outcome(from, ConstantPool::at(index))) return nullptr;
  from.resolved_entries[ConstantPool::at(index)].store(target, std::memory_order_release);
  return target;
}

Result<Slot> resolve_constant(Thread& thread, Class& from, PoolIndex index) {
  const ConstantPool& pool = from.pool();
  const Tag tag = pool.tag(index);
  if (tag == Tag::Integer || tag == Tag::Float) return pool.bits32(index);
  if (tag == Tag::Long || tag == Tag::Double) return pool.bits64(index);
  if (tag == Tag::Class) return to_slot(KILN_TRY(resolve_class(thread, from, index))->mirror);
  Object* object = KILN_TRY(resolve_entry(thread, from, index, make_lasting_object));
  const bool is_boxed = tag == Tag::Dynamic && pool.member(index).descriptor.view().size() == 1;
  return is_boxed ? dynamic_linker->unbox(*object) : to_slot(object);
}

}  // namespace kiln
