#pragma once

namespace kiln::launcher {

// Makes a write to a stream that is closed, broken or too large fail with an error code, from the very start.
void guard_standard_streams();

}  // namespace kiln::launcher
