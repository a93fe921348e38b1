// The Place of each kind of memory that compiled code touches; node.h declares these.
#include <bit>

#include "c1/hir/node.h"
#include "model/library_layout.h"

namespace kiln::c1 {

// The collector may clear the referent of a Reference at any safepoint.
Place place_of(Field& field) {
  const bool is_weak =
      field.offset == library_layout.reference_referent && field.holder->name == "java/lang/ref/Reference";
  return {.field = &field,
          .offset = field.access.is_static() ? 0 : static_cast<int32_t>(field.offset),
          .stored = field.type,
          .region = is_weak ? Region::Anywhere : Region::Field,
          .is_ordered = field.access.is_volatile()};
}

Place place_of_element(BasicType type) {
  return {.offset = Array::kElementsOffset,
          .scale = static_cast<uint8_t>(std::countr_zero(static_cast<unsigned>(byte_size(type)))),
          .stored = type,
          .region = Region::Element};
}

}  // namespace kiln::c1
