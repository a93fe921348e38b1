#pragma once

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace kiln {

// A library that Kiln opens only when it is first needed, since loading it would slow every start. It is never closed.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_LAZY)) {
    if (handle_ == nullptr) fail();
  }

  template <typename Function>
  Function* function(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) fail();
    return reinterpret_cast<Function*>(address);
  }

 private:
  [[noreturn]] static void fail() {
    std::fprintf(stderr, "Error: Kiln needs a library that is not installed: %s\n", dlerror());
    std::fflush(nullptr);
    std::_Exit(1);
  }

  void* handle_;
};

}  // namespace kiln
