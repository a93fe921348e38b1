// Which start-up image, if any, a run may use.
#pragma once

#include <string>

#include "jdk-stubs/boot.h"

namespace kiln::launcher {

// False if a flag would change what an image holds, as the thresholds and the choice of collector do.
bool flags_allow_image();

// Names all that the image depends on: this executable, the JDK, the CPU, the locale, the mode and the options.
std::string image_key(const jdk::BootOptions& shared_options);

}  // namespace kiln::launcher
