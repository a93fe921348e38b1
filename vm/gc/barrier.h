// The write barrier, for C++. Every store of a reference into the heap or a static field goes through here.
#pragma once

#include <atomic>
#include <span>

#include "model/object.h"

namespace kiln::gc {

// Tells the collector that `slots` of `holder` have been written. A static field's holder is its class's mirror.
// It neither blocks nor collects.
void record_stores(Object& holder, std::span<Compressed> slots);

inline void store_reference(Object& holder, Compressed& slot, Object* value) {
  std::atomic_ref(slot).store(compress(value), std::memory_order_release);
  record_stores(holder, {&slot, 1});
}

inline void store_field(Object& holder, ptrdiff_t offset, Object* value) {
  store_reference(holder, holder.field<Compressed>(offset), value);
}

inline void store_element(Array& array, size_t index, Object* value) {
  store_reference(array, array.elements<Compressed>()[index], value);
}

// Fills `slots` of `holder` from a range that may overlap them. No other thread ever sees half a reference.
void copy_references(Object& holder, std::span<Compressed> slots, const Compressed* from);

}  // namespace kiln::gc
