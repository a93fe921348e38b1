#pragma once

#include <string_view>

namespace kiln {

// Ends a VM that cannot start, with exit code 1. As with `java`, the reason goes to stdout; a hint goes to stderr.
[[noreturn]] void fail_to_start(std::string_view reason, std::string_view hint = {});

}  // namespace kiln
