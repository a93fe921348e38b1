#include "c1/intrinsics/intrinsics.h"

namespace kiln::c1 {

Translation translate_intrinsic(Parser& parser, Method& callee, Values arguments) {
  if (callee.intrinsic <= Intrinsic::Box) return std::nullopt;
  if (callee.intrinsic >= kFirstArrayIntrinsic) return translate_array_intrinsic(parser, callee, arguments);
  if (callee.intrinsic >= kFirstUnsafeIntrinsic) return translate_unsafe_intrinsic(parser, callee, arguments);
  if (callee.intrinsic >= kFirstObjectIntrinsic) return translate_object_intrinsic(parser, callee, arguments);
  return translate_number_intrinsic(parser, callee, arguments);
}

}  // namespace kiln::c1
