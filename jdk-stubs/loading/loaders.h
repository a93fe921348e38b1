// Class loaders: the VM asks a ClassLoader for a class, and the library asks the VM.
#pragma once

#include "base/result.h"
#include "model/class.h"
#include "model/loader.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// Keeps `object` alive as long as the loader's own object is.
Result<void> tie_to_loader(Thread& thread, Loader& loader, Object& object);

// Library::load_class().
Result<Class*> load_through_loader(Thread& thread, Loader& loader, Symbol name);

}  // namespace kiln::jdk
