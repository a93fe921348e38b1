#include "launcher/standard_streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace kiln::launcher {

void guard_standard_streams() {
  // The next file to be opened would take a closed stream's number, and receive the program's output.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
  // Child processes would inherit SIG_IGN, but no handler.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int /*signal*/) {});
}

}  // namespace kiln::launcher
