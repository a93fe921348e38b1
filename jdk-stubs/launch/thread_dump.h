#pragma once

#include <string>

namespace kiln::jdk {

// Every thread's state, frames and locks, then any deadlocks and the heap's use, as `java` prints them on SIGQUIT.
// It stops the world.
std::string dump_threads();

}  // namespace kiln::jdk
