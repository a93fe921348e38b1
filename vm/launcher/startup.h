// The choice between booting the class library and starting from an image of a booted VM (docs/start-up.md).
#pragma once

#include "jdk-stubs/boot.h"

namespace kiln::launcher {

// Maps the image that suits this run, if one does; the first such run builds it. With -Xshare:dump, builds it and ends
// the process. Call before any other thread or any log exists.
void use_startup_image(const jdk::BootOptions& options);

// Boots the library, or resumes the one in the image.
void start_library(Thread& thread, jdk::BootOptions options);

}  // namespace kiln::launcher
