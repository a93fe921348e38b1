#include "runtime/execution/preparation.h"

#include <algorithm>
#include <mutex>

#include "base/arena.h"
#include "classfile/descriptor.h"
#include "classfile/instruction.h"
#include "classfile/stack_effect.h"
#include "model/class_memory.h"
#include "runtime/code/code_life.h"
#include "runtime/code/tiering.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/stubs.h"
#include "runtime/library.h"
#include "runtime/loading/member_lookup.h"

namespace kiln {

namespace {

std::mutex preparation_mutex;

bool is_invoke(const classfile::Instruction& instruction) { return info(instruction.opcode()).flow == Flow::Invoke; }

void describe_call(CallSite& site, const classfile::ConstantPool& pool, const classfile::Instruction& call) {
  const MethodShape shape = shape_of(pool.member(call.pool_index()).descriptor.view());
  site.bci = call.bci();
  site.opcode = call.opcode();
  site.argument_slots = shape.parameter_slots + (classfile::has_receiver(call.opcode()) ? 1 : 0);
  site.result_slots = slot_count(shape.result);
}

void make_call_sites(Method& method, Arena& arena) {
  const Bytes bytecode = method.code().bytecode;
  size_t calls = 0;
  classfile::for_each_instruction(bytecode, [&](const auto& instruction) { calls += is_invoke(instruction); });
  method.call_sites = arena.make_array<CallSite>(calls);
  auto site = method.call_sites.begin();
  classfile::for_each_instruction(bytecode, [&](const classfile::Instruction& instruction) {
    if (is_invoke(instruction)) describe_call(*site++, method.holder->pool(), instruction);
  });
}

void enter_through_homes(Method& method, CodeAddress stack_entry) {
  // While only one of the two has changed, a call may go round between them; that ends with the second store.
  method.stack_entry = stack_entry;
  method.entry = stubs.store_arguments[std::min<size_t>(method.argument_slots, stubs.store_arguments.size() - 1)];
}

}  // namespace

void initialize_entries(Method& method) { enter_through_homes(method, stubs.first_call); }

void prepare(Method& method) {
  if (method.quick_code != nullptr) return;
  const std::lock_guard guard(preparation_mutex);
  if (method.quick_code != nullptr) return;
  const classfile::Code& code = method.code();
  Arena& arena = arena_for(ClassPart::Prepared, *method.holder);
  method.extra_locals = code.max_locals - method.argument_slots;
  constexpr int kLinkSlots = 3;  // the frame pointer, and the appendix and return address of a call
  method.frame_bytes = sizeof(InterpretedFrame) + (method.extra_locals + code.max_stack + kLinkSlots) * sizeof(Slot);
  method.budgets = arena_for(ClassPart::Budgets, *method.holder).make<Budgets>();
  method.history = arena.make<MethodHistory>();
  method.history->tiering = arena.make<TieringState>();
  start_counting(method);
  make_call_sites(method, arena);
  method.quick_code = reinterpret_cast<uint8_t*>(stubs.make_quick_code(method));  // last: it says that all is ready
}

void enter_through_interpreter(Method& method) {
  enter_through_homes(method, method.access.is_synchronized() ? stubs.interpret_synchronized : stubs.interpret);
}

Result<Slot> resolve_first_call(Thread& thread, Method& method, Arguments arguments) {
  if (method.is_abstract()) return raise_selection_error(thread, method, from_slot<Object*>(arguments[0]));
  if (method.linker != HandleLinker::None) {
    enter_through_homes(method, stubs.handle_linkers[static_cast<size_t>(method.linker)]);
  } else if (method.is_native()) {
    if (method.native_function == nullptr) method.native_function = KILN_TRY(library->bind_native(thread, method));
    enter_through_homes(method, library->may_linger_in(method) ? stubs.call_lingering_native : stubs.call_native);
  } else {
    prepare(method);
    enter_through_best_code(method);
  }
  return Slot{};
}

}  // namespace kiln
