// Calling a JNI function, whatever its signature, from plain C++.
//
// The System V ABI passes the first six integers and the first eight floating-point values in registers, and the rest
// on the stack, in order. So one C signature that fills all those registers and ends in a block of words can stand for
// any other: the callee reads what it expects and ignores the rest. Likewise its result is both result registers.
#include "classfile/descriptor.h"
#include "jdk-stubs/jni/binding.h"
#include "jdk-stubs/support/entry.h"
#include "jdk-stubs/support/values.h"

namespace kiln::jdk {
namespace {

struct Returned {
  Slot integer;
  double floating;
};

bool is_floating(BasicType type) { return type == BasicType::Float || type == BasicType::Double; }

template <size_t kStackWords>
[[gnu::noinline]] Returned call_in_native(Thread& thread, const Method& method, Arguments arguments, void* function) {
  int slot = method.is_static() ? -1 : 0;
  std::array<Slot, 6> integers{to_slot(&native_context(thread).env),
                               method.is_static() ? to_slot(method.holder->mirror) : arguments[0]};
  std::array<double, 8> floating{};
  std::array<Slot, kStackWords> stack{};
  size_t integer_count = 2, floating_count = 0, stack_count = 0;
  for_each_parameter(method.descriptor.view(), [&](std::string_view descriptor) {
    const BasicType type = basic_type_of(descriptor.front());
    slot += slot_count(type);
    if (is_floating(type) && floating_count < floating.size()) {
      floating[floating_count++] = from_slot<double>(arguments[slot]);
    } else if (!is_floating(type) && integer_count < integers.size()) {
      integers[integer_count++] = arguments[slot];
    } else {
      stack[stack_count++] = arguments[slot];
    }
  });

  using Function = Returned (*)(Slot, Slot, Slot, Slot, Slot, Slot, double, double, double, double, double, double,
                                double, double, std::array<Slot, kStackWords>);
  const auto& [i0, i1, i2, i3, i4, i5] = integers;
  const auto& [f0, f1, f2, f3, f4, f5, f6, f7] = floating;
  const InNative scope(thread);
  return reinterpret_cast<Function>(function)(i0, i1, i2, i3, i4, i5, f0, f1, f2, f3, f4, f5, f6, f7, stack);
}

}  // namespace

Result<Slot> call_jni_function(Thread& thread, Method& method, Arguments arguments) {
  // Registers take at least four of the slots, so few methods need more than a few words.
  constexpr size_t kFewWords = 6, kMostWords = 256;
  void* function = KILN_TRY(jni_function_of(thread, method));
  const LocalFrame frame(thread);
  const Returned returned = method.argument_slots <= kFewWords + 4
                                ? call_in_native<kFewWords>(thread, method, arguments, function)
                                : call_in_native<kMostWords>(thread, method, arguments, function);
  if (thread.pending_exception != nullptr) return Thrown{};
  if (method.result == BasicType::Reference) return to_slot(object_of(from_slot<jobject>(returned.integer)));
  return normalize(method.result, is_floating(method.result) ? to_slot(returned.floating) : returned.integer);
}

}  // namespace kiln::jdk
