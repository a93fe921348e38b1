// Deriving a class from its class file (JVMS 5.3.5).
#pragma once

#include <optional>

#include "runtime/loading/class_loading.h"
#include "runtime/threads/monitor.h"

namespace kiln {

// As define_class(), but if the loader knows a class of that name already, that one is the result.
Result<Class*> define_or_adopt_class(Thread& thread, Loader& loader, const ClassDefinition& definition);

// A loader that is not parallel-capable does one thing at a time.
class LoaderLock {
 public:
  LoaderLock(Thread& thread, Loader& loader) {
    if (!loader.is_parallel_capable) lock_.emplace(thread, *loader.object);
  }

 private:
  std::optional<Synchronized> lock_;
};

}  // namespace kiln
