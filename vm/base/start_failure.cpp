#include "base/start_failure.h"

#include <cstdio>
#include <cstdlib>

namespace kiln {

// It allocates nothing: the reason may be that there is no memory.
void fail_to_start(std::string_view reason, std::string_view hint) {
  std::printf("Error occurred during initialization of VM\n%.*s\n", static_cast<int>(reason.size()), reason.data());
  std::fflush(nullptr);
  if (!hint.empty()) std::fprintf(stderr, "hint: %.*s\n", static_cast<int>(hint.size()), hint.data());
  std::_Exit(1);
}

}  // namespace kiln
