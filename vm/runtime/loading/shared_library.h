#pragma once

#include <dlfcn.h>

#include <string>

#include "base/check.h"
#include "base/text.h"

namespace kiln {

// A library that Kiln opens only when it is first needed, since loading it would slow every start. It is never closed.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_LAZY)) {
    if (handle_ == nullptr) fatal(concat("cannot load ", path, ": ", dlerror()));
  }

  template <typename Function>
  Function* function(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) fatal(dlerror());
    return reinterpret_cast<Function*>(address);
  }

 private:
  void* handle_;
};

}  // namespace kiln
