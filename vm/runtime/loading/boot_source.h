// Where the bootstrap loader finds a class: in the module that owns its package, patches first, or else, if no module
// of the bootstrap loader does, on the path of -Xbootclasspath/a.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/loader.h"

namespace kiln {

struct BootClassFile {
  std::vector<uint8_t> bytes;
  std::string source;
};

std::optional<BootClassFile> read_boot_class(Symbol name);

// The named module of the bootstrap loader to which a class of this name would belong; null if there is none.
Module* boot_module_of(Symbol class_name);

bool is_preview_enabled();

}  // namespace kiln
