#include "model/library_layout.h"

#include "base/address_space.h"

namespace kiln {

KILN_SAVED LibraryLayout library_layout;

}  // namespace kiln
