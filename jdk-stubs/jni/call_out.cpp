#include "jdk-stubs/jni/call_out.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "jdk-stubs/jni/binding.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/execution/typed_access.h"

namespace kiln::jdk {
namespace {

bool is_floating(BasicType type) { return type == BasicType::Float || type == BasicType::Double; }

// Each of these two passes the arguments and gives the raw bits of the result.
using Pass = Slot (*)(const JniFunction&, const Method&, JNIEnv*, Slot receiver, Arguments);

// Most functions take a few integers, and pay for no more.
template <size_t kCount>
Slot pass_integers(const JniFunction& function, const Method& /*method*/, JNIEnv* env, Slot receiver,
                   Arguments arguments) {
  const auto integer = [&](size_t index) { return index < kCount ? arguments[function.integers[index]] : 0; };
  using Code = Slot (*)(JNIEnv*, Slot, Slot, Slot, Slot, Slot);
  return reinterpret_cast<Code>(function.address.load())(env, receiver, integer(0), integer(1), integer(2), integer(3));
}

template <size_t kStackWords>
Slot pass_anything(const JniFunction& function, const Method& method, JNIEnv* env, Slot receiver, Arguments arguments) {
  struct Returned {
    Slot integer;
    double floating;
  };
  std::array<Slot, kStackWords> stack{};
  std::ranges::transform(function.stack, stack.begin(), [&](int slot) { return arguments[slot]; });
  const auto integer = [&](size_t index) { return arguments[function.integers[index]]; };
  const auto floating = [&](size_t index) { return from_slot<double>(arguments[function.floating[index]]); };
  using Code = Returned (*)(JNIEnv*, Slot, Slot, Slot, Slot, Slot, double, double, double, double, double, double,
                            double, double, std::array<Slot, kStackWords>);
  const Returned returned = reinterpret_cast<Code>(function.address.load())(
      env, receiver, integer(0), integer(1), integer(2), integer(3), floating(0), floating(1), floating(2), floating(3),
      floating(4), floating(5), floating(6), floating(7), stack);
  return is_floating(method.result) ? to_slot(returned.floating) : returned.integer;
}

// Taken jumps are most of what a call costs, so the usual one runs straight through.
template <Pass kPass>
[[gnu::flatten]] Result<Slot> call(Thread& thread, Method& method, Arguments arguments) {
  const JniFunction* function = bound_functions[method.native_index];
  if (function == nullptr) [[unlikely]]
    function = KILN_TRY(jni_function_of(thread, method));
  NativeContext& context = native_context(thread);
  const LocalFrame frame(context);
  const Slot receiver = method.is_static() ? to_slot(method.holder->mirror) : arguments[0];
  const Slot result = (InNative(thread), kPass(*function, method, &context.env, receiver, arguments));
  if (thread.pending_exception != nullptr) [[unlikely]]
    return Thrown{};
  if (function->is_result_raw) [[likely]]
    return result;
  return method.result == BasicType::Reference ? to_slot(object_of(from_slot<jobject>(result)))
                                               : normalize(method.result, result);
}

}  // namespace

JniFunction::JniFunction(const Method& method, void* code)
    : address(code),
      is_result_raw(method.result == BasicType::Void ||
                    (method.result != BasicType::Reference && byte_size(method.result) >= 4)) {
  int slot = method.is_static() ? -1 : 0;
  size_t integer_count = 0, floating_count = 0;
  for_each_parameter(method.descriptor.view(), [&](std::string_view descriptor) {
    const BasicType type = basic_type_of(descriptor.front());
    slot += slot_count(type);
    if (is_floating(type) && floating_count < floating.size()) {
      floating[floating_count++] = slot;
    } else if (!is_floating(type) && integer_count < integers.size()) {
      integers[integer_count++] = slot;
    } else {
      stack.push_back(slot);
    }
  });
  if (floating_count == 0 && stack.empty() && !is_floating(method.result)) {
    constexpr std::array kByCount{call<pass_integers<0>>, call<pass_integers<1>>, call<pass_integers<2>>,
                                  call<pass_integers<3>>, call<pass_integers<4>>};
    caller = kByCount[integer_count];
  } else {
    constexpr size_t kFewWords = 6, kMostWords = 256;
    caller = stack.size() <= kFewWords ? call<pass_anything<kFewWords>> : call<pass_anything<kMostWords>>;
  }
}

}  // namespace kiln::jdk
