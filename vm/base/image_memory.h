// Memory that comes from the start-up image (vm/image). The rest of the VM reserves and releases its areas as usual.
#pragma once

#include "base/address_space.h"

namespace kiln {

// Whether this process began from an image. If so, every KILN_SAVED global has the value that it had in a booted VM.
bool is_image_mapped();

// The part of the metadata area that has ever been handed out.
AddressRange used_metadata();

// Maps part of a file, copy-on-write. Reserving an area that contains it keeps it. Call in rising order of addresses.
void map_from_image(AddressRange range, Access access, int file, size_t offset);

}  // namespace kiln
