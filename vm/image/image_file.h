// The start-up image: a booted VM in a file. All that the VM builds lies at fixed addresses and points only at itself
// and the executable (base/address_space.h), so saving is writing those pages, and starting is mapping them back.
//
//   | header | key | the KILN_SAVED globals | segment | segment | ...        segments begin at page boundaries
//
// The key is text that names everything that the saved state depends on. An image is used only under its own key.
#pragma once

#include <string_view>

namespace kiln::image {

// Writes the VM to the empty file. The world is stopped, and the process must end afterwards.
bool save(int file, std::string_view key);

// Maps the image, before the VM has built anything. False, with nothing changed, if it has another key or is cut short.
bool map(int file, std::string_view key);

}  // namespace kiln::image
