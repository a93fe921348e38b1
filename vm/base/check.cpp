#include "base/check.h"

#include <cstdio>
#include <cstdlib>

namespace kiln {

void fatal(std::string_view message, std::source_location where) {
  std::fflush(stdout);
  std::fprintf(stderr, "kiln: internal error at %s:%u: %.*s\n", where.file_name(), where.line(),
               static_cast<int>(message.size()), message.data());
  std::abort();  // the handler of SIGABRT adds the Java and native frames
}

}  // namespace kiln
