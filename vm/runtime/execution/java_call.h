// Calling Java from C++.
#pragma once

#include <array>
#include <span>

#include "base/result.h"
#include "model/method.h"

namespace kiln {

// Runs exactly `method`: no dispatch and no class initialisation. There is one value per parameter, also for a long or
// double, after the receiver if there is one.
Result<Slot> call_java(Thread& thread, Method& method, std::span<const Slot> values);

// call<Object*>(thread, method, receiver, 42)
template <typename Return = void, typename... Values>
Result<Return> call(Thread& thread, Method& method, Values... values) {
  [[maybe_unused]] const Slot result =
      KILN_TRY(call_java(thread, method, std::array<Slot, sizeof...(values)>{to_slot(values)...}));
  if constexpr (std::is_void_v<Return>) {
    return {};
  } else {
    return from_slot<Return>(result);
  }
}

}  // namespace kiln
