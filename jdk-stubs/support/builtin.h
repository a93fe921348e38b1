// Builtins: native methods that the VM implements itself. They run as a running thread, with no JNI in between.
//
//   Result<Object*> allocate_instance(Thread& thread, Object& /*unsafe*/, Class& klass) { ... }
//
//   constexpr Builtin kBuiltins[] = {builtin<allocate_instance>("allocateInstance"), ...};
//   const BuiltinTable kTable("jdk/internal/misc/Unsafe", kBuiltins);
//
// The parameters are the receiver, if there is one, and then the arguments; those at the end may be left out. marshal.h
// lists their types. A builtin wins over a JNI function of the JDK's libraries, registered or not.
#pragma once

#include <span>
#include <string_view>

#include "jdk-stubs/support/marshal.h"

namespace kiln::jdk {

struct Builtin {
  std::string_view name;
  std::string_view descriptor;  // needed only to tell overloads apart
  NativeFunction function;
};

template <auto kFunction>
Result<Slot> call_builtin(Thread& thread, Method& /*method*/, Arguments arguments) {
  using Signature = marshal::SignatureOf<kFunction>;
  static constexpr auto kSlots = [] {
    std::array<int, Signature::kCount + 1> slots{};
    int last = -1;
    for (size_t index = 0; index != Signature::kCount; ++index)
      slots[index] = last += Signature::kIsWide[index] ? 2 : 1;
    return slots;
  }();
  return Signature::template apply<kFunction>(thread, [&](size_t index) { return arguments[kSlots[index]]; });
}

template <auto kFunction>
constexpr Builtin builtin(std::string_view name, std::string_view descriptor = {}) {
  return {name, descriptor, call_builtin<kFunction>};
}

// For natives with nothing to do in this VM, such as most registerNatives().
inline void do_nothing() {}

// A global of this type makes builtins of one bootstrap class known. A class may have several tables.
// If the builtins need more than every machine has, `is_usable` decides; without them, the library's own code runs.
class BuiltinTable {
 public:
  BuiltinTable(std::string_view class_name, std::span<const Builtin> builtins, bool (*is_usable)() = nullptr);

  static NativeFunction find(const Method& method);  // null if it is no builtin

 private:
  std::string_view class_name_;
  std::span<const Builtin> builtins_;
  bool (*is_usable_)();
  const BuiltinTable* next_;
};

}  // namespace kiln::jdk
