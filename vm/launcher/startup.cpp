#include "launcher/startup.h"

namespace kiln::launcher {

void use_startup_image(const jdk::BootOptions& /*options*/) {}

void start_library(Thread& thread, jdk::BootOptions options) { jdk::boot(thread, std::move(options)); }

}  // namespace kiln::launcher
