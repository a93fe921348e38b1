#pragma once

#include <string>

#include "launcher/launch_error.h"

namespace kiln::launcher {

// The JDK 17 whose class library Kiln runs on: the one that KILN_JAVA_HOME names, or else the first of that version
// among JAVA_HOME, the homes of `java` on PATH, and the folders of /usr/lib/jvm.
Launch<std::string> find_jdk_home();

}  // namespace kiln::launcher
