// What JNI shares with the builtins that do the same job.
#pragma once

#include "base/result.h"
#include "model/class.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// An instance on which no constructor has run. Initialises the class; raises InstantiationException if it has none.
Result<Object*> allocate_instance(Thread& thread, Class& klass);

// A ByteBuffer over memory that someone else owns.
Result<Object*> new_direct_buffer(Thread& thread, void* address, int64_t capacity);

}  // namespace kiln::jdk
