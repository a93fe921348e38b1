// System.arraycopy(). The checks come in the order of `java`, and use its words.
#include <cstring>
#include <string>

#include "gc/barrier.h"
#include "runtime/errors.h"
#include "runtime/memory/allocation.h"

namespace kiln {
namespace {

bool holds_references(const Object& array) { return array.klass().instance_kind == InstanceKind::ReferenceArray; }

std::string element_name(const Object& array) {
  return holds_references(array) ? "object array" : array.klass().component->java_name();
}

Result<void> check_types(Thread& thread, const Object& from, const Object& to) {
  for (const auto& [object, role] : {std::pair{&from, "source"}, std::pair{&to, "destination"}}) {
    if (object->klass().is_array()) continue;
    return raise(thread, Error::ArrayStoreException, "arraycopy: ", role, " type ", object->klass().java_name(),
                 " is not an array");
  }
  if (&from.klass() == &to.klass() || (holds_references(from) && holds_references(to))) return {};
  return raise(thread, Error::ArrayStoreException, "arraycopy: type mismatch: can not copy ", element_name(from),
               "[] into ", element_name(to), "[]");
}

struct Side {
  bool holds(int32_t length) const { return index >= 0 && int64_t{index} + length <= array.length; }
  std::byte* start() const {
    return &array.field<std::byte>(Array::kElementsOffset + (ptrdiff_t{index} << array.klass().element_shift));
  }
  std::string out_of_bounds() const {
    return concat(" out of bounds for ", element_name(array), '[', array.length, ']');
  }

  const char* role;
  Array& array;
  int32_t index;
};

[[gnu::cold]] Thrown raise_bad_range(Thread& thread, const Side& from, const Side& to, int32_t length) {
  constexpr Error kError = Error::ArrayIndexOutOfBoundsException;
  for (const Side& side : {from, to}) {
    if (side.index < 0)
      return raise(thread, kError, "arraycopy: ", side.role, " index ", side.index, side.out_of_bounds());
  }
  if (length < 0) return raise(thread, kError, "arraycopy: length ", length, " is negative");
  const Side& side = from.holds(length) ? to : from;
  return raise(thread, kError, "arraycopy: last ", side.role, " index ", int64_t{side.index} + length,
               side.out_of_bounds());
}

[[gnu::cold]] Thrown raise_bad_element(Thread& thread, const Class& from, const Class& to) {
  if (!to.is_subtype_of(from)) {
    return raise(thread, Error::ArrayStoreException, "arraycopy: type mismatch: can not copy ", from.java_name(),
                 "[] into ", to.java_name(), "[]");
  }
  return raise(thread, Error::ArrayStoreException,
               "arraycopy: element type mismatch: can not cast one of the elements of ", from.java_name(),
               "[] to the type of the destination array, ", to.java_name());
}

// The arrays are of different classes, so they do not overlap.
Result<void> copy_checking_elements(Thread& thread, const Side& from, const Side& to, int32_t length) {
  const Class& wanted = *to.array.klass().component;
  const Class* accepted = &wanted;  // neighbours are mostly of one class
  for (int32_t offset = 0; offset < length; ++offset) {
    Object* element = from.array.reference_at(from.index + offset);
    if (element != nullptr && &element->klass() != accepted) {
      accepted = &element->klass();
      if (!accepted->is_subtype_of(wanted)) return raise_bad_element(thread, *from.array.klass().component, wanted);
    }
    gc::store_element(to.array, to.index + offset, element);
  }
  return {};
}

}  // namespace

Result<void> copy_array(Thread& thread, Object* from, int32_t from_index, Object* to, int32_t to_index,
                        int32_t length) {
  if (from == nullptr || to == nullptr) return raise(thread, Error::NullPointerException);
  const Class& klass = from->klass();
  const bool is_same_class = &klass == &to->klass();
  if (!is_same_class || !klass.is_array()) KILN_TRY(check_types(thread, *from, *to));

  const Side source{"source", *static_cast<Array*>(from), from_index};
  const Side destination{"destination", *static_cast<Array*>(to), to_index};
  if (length < 0 || !source.holds(length) || !destination.holds(length)) {
    return raise_bad_range(thread, source, destination, length);
  }
  if (!is_same_class && !klass.is_subtype_of(to->klass())) {
    return copy_checking_elements(thread, source, destination, length);
  }
  if (holds_references(*to)) {
    gc::copy_references(*to, destination.array.elements<Compressed>().subspan(to_index, length),
                        source.array.elements<Compressed>().data() + from_index);
  } else {
    std::memmove(destination.start(), source.start(), size_t{static_cast<uint32_t>(length)} << klass.element_shift);
  }
  return {};
}

}  // namespace kiln
