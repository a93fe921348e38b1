#include "runtime/memory/allocation.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/flags.h"
#include "gc/barrier.h"
#include "gc/collector.h"
#include "model/library_layout.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/class_loading.h"
#include "runtime/memory/heap.h"
#include "runtime/threads/safepoint.h"

namespace kiln {
namespace {

constexpr int32_t kLongestArray = INT32_MAX - 2;  // as on HotSpot

Thrown raise_out_of_memory(Thread& thread, const char* message) {
  if (flags.ExitOnOutOfMemoryError) {
    std::printf("Terminating due to java.lang.OutOfMemoryError: %s\n", message);
    std::fflush(stdout);
    std::_Exit(3);
  }
  return raise_object(thread, library->out_of_memory_error(thread, message));
}

Result<Object*> allocate(Thread& thread, const Class& klass, size_t bytes) {
  auto* object = static_cast<Object*>(collector().allocate(thread.mutator, bytes, gc::contents_of(klass)));
  if (object == nullptr) return raise_out_of_memory(thread, "Java heap space");
  object->class_address = address_of(&klass);
  return object;
}

Result<Array*> new_nested_arrays(Thread& thread, Class& array_class, std::span<const int32_t> lengths) {
  Array* array = KILN_TRY(new_array(thread, array_class, lengths.front()));
  for (int32_t index = 0; lengths.size() > 1 && index < array->length; ++index) {
    gc::store_element(*array, index, KILN_TRY(new_nested_arrays(thread, *array_class.component, lengths.subspan(1))));
    poll_safepoint(thread);
  }
  return array;
}

}  // namespace

Result<Object*> new_instance(Thread& thread, Class& klass) { return allocate(thread, klass, klass.instance_size); }

Result<void> make_finalizable(Thread& thread, Object& object) {
  return object.klass().has_finalizer ? library->register_finalizer(thread, object) : Result<void>();
}

Result<Array*> new_array(Thread& thread, Class& array_class, int32_t length) {
  if (length < 0) return raise(thread, Error::NegativeArraySizeException, length);
  if (length > kLongestArray) return raise_out_of_memory(thread, "Requested array size exceeds VM limit");
  const size_t bytes = Array::size_for(length, size_t{1} << array_class.element_shift);
  auto* array = static_cast<Array*>(KILN_TRY(allocate(thread, array_class, bytes)));
  array->length = length;
  return array;
}

Result<Array*> new_multi_array(Thread& thread, Class& array_class, std::span<const int32_t> lengths) {
  // A negative length counts even below a dimension of length 0 (JVMS 6.5, multianewarray).
  for (const int32_t length : lengths) {
    if (length < 0) return raise(thread, Error::NegativeArraySizeException, length);
  }
  return new_nested_arrays(thread, array_class, lengths);
}

Result<Object*> clone_object(Thread& thread, Object& original) {
  const Class& klass = original.klass();
  if (!klass.is_array()) {
    const bool is_reference = klass.instance_kind != InstanceKind::Plain;  // a copy would escape its queue's rules
    if (is_reference || !klass.is_subtype_of(*library_layout.cloneable_class)) {
      return raise(thread, Error::CloneNotSupportedException, klass.java_name());
    }
  }
  const size_t bytes = size_of(original);
  Object* copy = KILN_TRY(allocate(thread, klass, bytes));
  std::memcpy(copy + 1, &original + 1, bytes - sizeof(Object));  // the copy is young, so it needs no barrier
  KILN_TRY(make_finalizable(thread, *copy));
  return copy;
}

// The kept objects form a list of pairs, {object, rest}, that hangs from the mirror.
Result<void> keep_alive(Thread& thread, Class& owner, Object* object) {
  if (object == nullptr) return {};
  Array* pair = KILN_TRY(new_array(thread, *KILN_TRY(array_class_of(thread, *library_layout.object_class)), 2));
  gc::store_element(*pair, 0, object);
  auto& head = owner.mirror->field<Compressed>(library_layout.mirror_keep_alive);
  Compressed rest = std::atomic_ref(head).load();
  do {
    gc::store_element(*pair, 1, expand(rest));
  } while (!std::atomic_ref(head).compare_exchange_weak(rest, compress(pair)));
  gc::record_stores(*owner.mirror, {&head, 1});
  return {};
}

}  // namespace kiln
