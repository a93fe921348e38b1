#include "c1/intrinsics/intrinsics.h"

namespace kiln::c1 {

Translation translate_intrinsic(Parser& parser, Method& callee, Values arguments) {
  if (callee.intrinsic == Intrinsic::None) return std::nullopt;
  return translate_number_intrinsic(parser, callee, arguments);
}

}  // namespace kiln::c1
