#include "runtime/execution/java_call.h"

#include "base/check.h"
#include "classfile/descriptor.h"
#include "runtime/execution/stubs.h"
#include "runtime/threads/thread.h"

namespace kiln {

Result<Slot> call_java(Thread& thread, Method& method, std::span<const Slot> values) {
  KILN_TRY(thread.check_stack());
  KILN_CHECK(thread.pending_exception == nullptr);

  // Sized to fit, because stale words in a larger buffer would keep garbage alive for the whole call.
  auto* slots = static_cast<Slot*>(__builtin_alloca(method.argument_slots * sizeof(Slot)));
  size_t count = 0;
  auto value = values.begin();
  if (!method.is_static()) slots[count++] = *value++;
  for_each_parameter(method.descriptor.view(), [&](std::string_view descriptor) {
    if (slot_count(basic_type_of(descriptor[0])) == 2) slots[count++] = 0;
    slots[count++] = *value++;
  });
  KILN_CHECK(value == values.end());

  const Slot result = stubs.call_java(&thread, &method, slots, count);
  if (thread.pending_exception != nullptr) return Thrown{};
  return result;
}

}  // namespace kiln
