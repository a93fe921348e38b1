// The tables of options, as text.
#pragma once

#include <string>

namespace kiln::launcher {

std::string usual_help();
std::string extra_help();
std::string markdown_help();  // this is docs/flags.md

}  // namespace kiln::launcher
