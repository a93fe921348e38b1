// A library that makes something faster, and that Kiln can do without. It is opened when a function is first asked
// for, since that would slow every start.
#pragma once

#include <dlfcn.h>

#include <type_traits>

namespace kiln::jdk {

template <typename Function>
struct OptionalFunction {
  using Pointer = Function*;

  const char* library;
  const char* name;
};

// Null if the library is not installed, or lacks the function.
template <const auto& kFunction>
auto find_function() {
  static void* const kLibrary = dlopen(kFunction.library, RTLD_LAZY);
  static void* const kAddress = kLibrary == nullptr ? nullptr : dlsym(kLibrary, kFunction.name);
  return reinterpret_cast<typename std::remove_cvref_t<decltype(kFunction)>::Pointer>(kAddress);
}

// For BuiltinTable.
template <const auto& kFunction>
bool is_installed() {
  return find_function<kFunction>() != nullptr;
}

}  // namespace kiln::jdk
