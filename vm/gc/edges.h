// What an object points at. Every marker, and the audit of the markers, reads objects through this one function.
#pragma once

#include <atomic>
#include <span>

#include "model/class.h"
#include "model/library_layout.h"

namespace kiln::gc {

// The program may be writing the slot.
inline Compressed read_slot(Compressed& slot) { return std::atomic_ref(slot).load(std::memory_order_relaxed); }

inline Compressed& referent_of(Object& reference) {
  return reference.field<Compressed>(library_layout.reference_referent);
}

// The visitor has three functions:
//   edge(Compressed)               one strong reference, perhaps null
//   edges(std::span<Compressed>)   many: an array's elements, or a class's static fields
//   weak_edge(Object& reference)   the object is a java.lang.ref.Reference, and its referent was not reported
template <typename Visitor>
[[gnu::always_inline]] inline void visit_edges(Object& object, Visitor& visitor) {
  const Class& klass = object.klass();
  if (klass.is_unloadable) [[unlikely]]
    visitor.edge(compress(klass.mirror));
  for (const uint32_t offset : klass.reference_offsets) visitor.edge(read_slot(object.field<Compressed>(offset)));

  const InstanceKind kind = klass.instance_kind;
  if (kind == InstanceKind::Plain || kind == InstanceKind::PrimitiveArray) [[likely]]
    return;
  if (kind == InstanceKind::ReferenceArray) {
    visitor.edges(static_cast<Array&>(object).elements<Compressed>());
  } else if (kind != InstanceKind::Mirror) {
    visitor.weak_edge(object);
  } else if (const Class* mirrored = object.field<Class*>(library_layout.mirror_class)) {
    visitor.edges(mirrored->static_references);
  }
}

}  // namespace kiln::gc
