#include "launcher/launcher.h"
#include "launcher/standard_streams.h"

int main(int argc, char** argv) {
  kiln::launcher::guard_standard_streams();
  return kiln::launcher::run({argv + 1, argv + argc});
}
