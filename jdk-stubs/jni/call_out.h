// Calling a JNI function, whatever its signature, from plain C++.
//
// The System V ABI passes the first six integers and the first eight floating-point values in registers, and the rest
// on the stack, in order. So one C signature that fills all those registers and ends in a block of words can stand for
// any other: the callee reads what it expects and ignores the rest. Likewise its result is both result registers.
#pragma once

#include <array>
#include <vector>

#include "model/method.h"

namespace kiln::jdk {

// The C function of one native method. The method's descriptor is read once, here.
struct JniFunction {
  JniFunction(const Method& method, void* code);

  std::atomic<void*> address;  // RegisterNatives may change it
  NativeFunction caller;       // calls the JniFunction that its method is bound to
  bool is_result_raw;          // it is neither a reference nor narrower than an int

  // The argument slot that each register and stack word is filled from. Those that the callee ignores take slot 0.
  std::array<uint8_t, 4> integers{};  // after the JNIEnv* and the receiver or class
  std::array<uint8_t, 8> floating{};
  std::vector<uint8_t> stack;
};

}  // namespace kiln::jdk
