#include "c1/builder/slow_paths.h"

#include "classfile/stack_effect.h"
#include "runtime/code/compiler.h"
#include "runtime/errors.h"
#include "runtime/loading/class_loading.h"
#include "runtime/loading/initialization.h"
#include "runtime/loading/member_lookup.h"
#include "runtime/loading/resolution.h"
#include "runtime/memory/allocation.h"

namespace kiln::c1::slow {

Result<Field*> link_field(Thread& thread, Method& from, Opcode opcode, PoolIndex index) {
  note_unlinked_use(thread);
  return link_field_access(thread, from, opcode, index);
}

Result<Slot> load_constant(Thread& thread, Class& from, PoolIndex index) {
  note_unlinked_use(thread);
  return resolve_constant(thread, from, index);
}

Result<Object*> allocate(Thread& thread, Class& from, PoolIndex index) {
  note_unlinked_use(thread);
  return new_instance(thread, *KILN_TRY(link_new(thread, from, index)));
}

Result<Class*> resolve(Thread& thread, Class& from, PoolIndex index) {
  note_unlinked_use(thread);
  return resolve_class(thread, from, index);
}

Result<Class*> resolve_array_of(Thread& thread, Class& from, PoolIndex component) {
  return array_class_of(thread, *KILN_TRY(resolve(thread, from, component)));
}

Result<Array*> allocate_nested(Thread& thread, Class& array_class, Array& lengths) {
  const std::span<int32_t> elements = lengths.elements<int32_t>();
  return new_multi_array(thread, array_class, std::vector(elements.begin(), elements.end()));
}

Result<Method*> link_target(Thread& thread, Method& from, CallSite& site, Object* receiver) {
  note_unlinked_use(thread);
  if (site.dispatch == Dispatch::Unlinked) KILN_TRY(link_call(thread, from, site));
  if (classfile::has_receiver(site.opcode) && receiver == nullptr) return raise_null_pointer(thread);
  if (site.dispatch == Dispatch::Static) {
    KILN_TRY(initialize_class(thread, *site.target->holder));
    return site.target;
  }
  if (site.receiver_bound != nullptr && !is_instance(receiver, *site.receiver_bound)) {
    return raise_missing_interface(thread, receiver, site.receiver_bound);
  }
  if (site.dispatch == Dispatch::Direct) return site.target;
  Method* selected = select_method(receiver->klass(), *site.target);
  if (selected == nullptr) return raise_missing_interface(thread, receiver, site.target->holder);
  return selected;
}

}  // namespace kiln::c1::slow
