// The libFuzzer target for the parser and the verifier. tools/fuzz builds and runs it.
#include "tests/fuzz/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {  // NOLINT(readability-identifier-naming)
  kiln::classfile::exercise({data, size});
  return 0;
}
