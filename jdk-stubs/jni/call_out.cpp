#include "jdk-stubs/jni/call_out.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "jdk-stubs/support/entry.h"
#include "runtime/execution/typed_access.h"

namespace kiln::jdk {
namespace {

bool is_floating(BasicType type) { return type == BasicType::Float || type == BasicType::Double; }

}  // namespace

JniFunction::JniFunction(const Method& method, void* code) : address(code) {
  int slot = method.is_static() ? -1 : 0;
  size_t integer_count = 0, floating_count = 0;
  for_each_parameter(method.descriptor.view(), [&](std::string_view descriptor) {
    const BasicType type = basic_type_of(descriptor.front());
    slot += slot_count(type);
    if (is_floating(type) && floating_count < floating_.size()) {
      floating_[floating_count++] = slot;
    } else if (!is_floating(type) && integer_count < integers_.size()) {
      integers_[integer_count++] = slot;
    } else {
      stack_.push_back(slot);
    }
  });
  needs_only_integers_ = floating_count == 0 && stack_.empty();
}

inline JniFunction::Returned JniFunction::call_with_integers(Thread& thread, Slot receiver, Arguments arguments) const {
  using Function = Returned (*)(JNIEnv*, Slot, Slot, Slot, Slot, Slot);
  const auto integer = [&](size_t index) { return arguments[integers_[index]]; };
  JNIEnv* env = &native_context(thread).env;
  const InNative scope(thread);
  return reinterpret_cast<Function>(address.load())(env, receiver, integer(0), integer(1), integer(2), integer(3));
}

// Not inlined, so that only the calls that need a large block of words have it in their frame.
template <size_t kStackWords>
[[gnu::noinline]] JniFunction::Returned JniFunction::call_with(Thread& thread, Slot receiver,
                                                               Arguments arguments) const {
  std::array<Slot, kStackWords> stack{};
  std::ranges::transform(stack_, stack.begin(), [&](int slot) { return arguments[slot]; });
  const auto integer = [&](size_t index) { return arguments[integers_[index]]; };
  const auto floating = [&](size_t index) { return from_slot<double>(arguments[floating_[index]]); };
  using Function = Returned (*)(JNIEnv*, Slot, Slot, Slot, Slot, Slot, double, double, double, double, double, double,
                                double, double, std::array<Slot, kStackWords>);
  JNIEnv* env = &native_context(thread).env;
  const InNative scope(thread);
  return reinterpret_cast<Function>(address.load())(env, receiver, integer(0), integer(1), integer(2), integer(3),
                                                    floating(0), floating(1), floating(2), floating(3), floating(4),
                                                    floating(5), floating(6), floating(7), stack);
}

Result<Slot> JniFunction::call(Thread& thread, const Method& method, Arguments arguments) const {
  constexpr size_t kFewWords = 6, kMostWords = 256;
  const Slot receiver = method.is_static() ? to_slot(method.holder->mirror) : arguments[0];
  const LocalFrame frame(thread);
  const Returned returned = needs_only_integers_         ? call_with_integers(thread, receiver, arguments)
                            : stack_.size() <= kFewWords ? call_with<kFewWords>(thread, receiver, arguments)
                                                         : call_with<kMostWords>(thread, receiver, arguments);
  if (thread.pending_exception != nullptr) return Thrown{};
  if (method.result == BasicType::Reference) return to_slot(object_of(from_slot<jobject>(returned.integer)));
  return normalize(method.result, is_floating(method.result) ? to_slot(returned.floating) : returned.integer);
}

}  // namespace kiln::jdk
