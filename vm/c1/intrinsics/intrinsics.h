// Translates calls of library methods whose meaning is known (model/intrinsics.h), one family to a file.
#pragma once

#include <optional>

#include "c1/builder/parser.h"
#include "model/intrinsics.h"

namespace kiln::c1 {

// The result, which is ignored for a void method. Nothing, if this call is better made the usual way; then nothing was
// emitted.
using Translation = std::optional<Node*>;

Translation translate_intrinsic(Parser& parser, Method& callee, Values arguments);

Translation translate_number_intrinsic(Parser& parser, Method& callee, Values arguments);
Translation translate_object_intrinsic(Parser& parser, Method& callee, Values arguments);
Translation translate_unsafe_intrinsic(Parser& parser, Method& callee, Values arguments);
Translation translate_array_intrinsic(Parser& parser, Method& callee, Values arguments);

// System.arraycopy(), where the parser may guess for TrapReason::Intrinsic.
void copy_elements(Parser& parser, Values arguments);

}  // namespace kiln::c1
