// Calling a JNI function, whatever its signature, from plain C++.
//
// The System V ABI passes the first six integers and the first eight floating-point values in registers, and the rest
// on the stack, in order. So one C signature that fills all those registers and ends in a block of words can stand for
// any other: the callee reads what it expects and ignores the rest. Likewise its result is both result registers.
#pragma once

#include <array>
#include <vector>

#include "base/result.h"
#include "model/method.h"

namespace kiln::jdk {

// The C function of one native method. The method's descriptor is read once, here.
class JniFunction {
 public:
  JniFunction(const Method& method, void* code);

  Result<Slot> call(Thread& thread, const Method& method, Arguments arguments) const;

  std::atomic<void*> address;  // RegisterNatives may change it

 private:
  struct Returned {
    Slot integer;
    double floating;
  };

  Returned call_with_integers(Thread& thread, Slot receiver, Arguments arguments) const;
  template <size_t kStackWords>
  Returned call_with(Thread& thread, Slot receiver, Arguments arguments) const;

  // The argument slot that each register and stack word is filled from. Those that the callee ignores take slot 0.
  std::array<uint8_t, 4> integers_{};  // after the JNIEnv* and the receiver or class
  std::array<uint8_t, 8> floating_{};
  std::vector<uint8_t> stack_;
  bool needs_only_integers_ = false;  // as most functions do
};

}  // namespace kiln::jdk
