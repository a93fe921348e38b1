// Applying one option. It is looked up in three tables in turn: option_table.h, vm_flags.h and textbook_flags.h.
#pragma once

#include <string>
#include <string_view>

#include "launcher/command_line.h"
#include "launcher/words.h"

namespace kiln::launcher {

// Takes the option's value from `following`, if it stands there.
Launch<> apply_option(CommandLine& line, const std::string& word, WordStream& following);

// For the places where only the VM's own options are allowed, each in one word.
Launch<> apply_vm_option(CommandLine& line, const std::string& word);

bool chooses_task(std::string_view word);

}  // namespace kiln::launcher
