#pragma once

#include "base/result.h"
#include "model/class.h"
#include "model/loader.h"

namespace kiln {
class Thread;
}

namespace kiln::jdk {

// Library::load_class().
Result<Class*> load_through_loader(Thread& thread, Loader& loader, Symbol name);

}  // namespace kiln::jdk
