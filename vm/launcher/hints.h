// What to type instead, after a launch has failed with one of the library's messages. None of this runs unless it has.
#pragma once

#include <string>
#include <vector>

#include "launcher/command_line.h"

namespace kiln::launcher {

using Hints = std::vector<std::string>;

// Lets a hint name the stage of verification that failed, which the error itself does not. Call before the VM starts.
void remember_refused_classes();

Result<Hints> hints_for_boot_layer(Thread& thread, const CommandLine& line);
Result<Hints> hints_for_main_class(Thread& thread, const CommandLine& line);
Hints hints_for_uncaught(Object& throwable, const CommandLine& line);

}  // namespace kiln::launcher
