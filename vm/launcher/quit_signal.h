#pragma once

namespace kiln::launcher {

// From now on, SIGQUIT prints a thread dump and the program goes on. The library handles the other signals itself.
void dump_threads_on_quit();

}  // namespace kiln::launcher
