// The handles of known.h are globals that belong to one process, but what they resolve to lies in the start-up image.
// Looking the names up again in each run would touch many of its pages.
#pragma once

#include <cstddef>

namespace kiln::jdk {

// A handle has stored its result in these bytes.
void note_resolved_handle(void* place, size_t size);

void save_handles();     // while the image is built
void restore_handles();  // in a process that has mapped it

}  // namespace kiln::jdk
