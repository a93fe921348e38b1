#pragma once

#include "model/method.h"

namespace kiln {

// If the signature-polymorphic method `declared` is a HandleLinker, its form for this descriptor; otherwise `declared`.
Method& specialize_linker(Method& declared, Symbol descriptor);

}  // namespace kiln
