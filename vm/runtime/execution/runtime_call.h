// Calling C++ from generated code.
//
// The caller puts the arguments in Thread::runtime_arguments and calls one stub, which saves every register. So a
// runtime call costs its caller no registers, and the function may block, collect garbage, run Java code or throw.
// runtime_call<f> adapts any `R f(Thread&, ...)` whose parameters are numbers, enums, pointers or references, and whose
// result is one of those, void, a Result or Thrown. It runs `f` on a zeroed stack; brief_call<f> skips that step.
#pragma once

#include <type_traits>
#include <utility>

#include "runtime/execution/stubs.h"
#include "runtime/threads/thread.h"

namespace kiln {

using RuntimeCall = Slot (*)(Thread&);

#ifndef KILN_FRAME_GROWTH
#define KILN_FRAME_GROWTH 1  // more in a build with larger frames, such as that of tools/sanitize
#endif

// How many bytes of stack to zero for C++ frames. The deepest that were measured took 0.5, 1.7 and 3.2 KB.
inline constexpr size_t kAllocationDepth = size_t{768} * KILN_FRAME_GROWTH;
inline constexpr size_t kRuntimeCallDepth = 2 * kKB * KILN_FRAME_GROWTH;
inline constexpr size_t kNativeCallDepth = 6 * kKB * KILN_FRAME_GROWTH;

namespace runtime_call_detail {

template <typename T>
T argument(Slot slot) {
  if constexpr (std::is_reference_v<T>) {
    return *from_slot<std::remove_reference_t<T>*>(slot);
  } else {
    return from_slot<T>(slot);
  }
}

// The stub sees a failure as the thread's pending exception.
template <typename Call>
Slot result_of(const Call& call) {
  using Return = decltype(call());
  if constexpr (std::is_void_v<Return> || std::is_same_v<Return, Thrown> || std::is_same_v<Return, Result<void>>) {
    static_cast<void>(call());
    return 0;
  } else if constexpr (std::is_class_v<Return>) {
    return to_slot(call().value());
  } else {
    return to_slot(call());
  }
}

template <typename Return, typename... Parameters>
Slot apply(Return (*function)(Thread&, Parameters...), Thread& thread) {
  return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return result_of([&] { return function(thread, argument<Parameters>(thread.runtime_arguments[kIndex])...); });
  }
  (std::index_sequence_for<Parameters...>{});
}

}  // namespace runtime_call_detail

// For a function that is called often and does little, as wiping the stack would cost more than the function.
template <auto kFunction>
Slot brief_call(Thread& thread) {
  return runtime_call_detail::apply(kFunction, thread);
}

// A tail call, so that no frame of its own lies above the part of the stack that is wiped (stack_roots.h).
template <auto kFunction, size_t kDepth = kRuntimeCallDepth>
Slot runtime_call(Thread& thread) {
  return stubs.call_on_clean_stack(thread, brief_call<kFunction>, kDepth);
}

// The slow paths of the polls. At a method's entry the stack may also have overflowed.
Result<void> poll_at_entry(Thread& thread);
Result<void> poll_in_loop(Thread& thread);

}  // namespace kiln
