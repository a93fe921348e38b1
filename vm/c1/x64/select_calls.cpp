// Calls, and the operations whose slow path is a call: allocation, locking and polls.
// An instruction that may throw is the last of its node, so that nothing stands between it and its block's edges.
#include "c1/x64/selector.h"
#include "runtime/memory/allocation.h"
#include "runtime/threads/monitor.h"
#include "x64/allocation.h"

namespace kiln::c1 {
namespace {

// Passes the operands from `first` on, and takes the result into operand 0 if that is not one of them.
void call_runtime_with_operands(Emitter& e, RuntimeCall function, size_t first, size_t end) {
  for (size_t index = first; index < end; ++index) {
    asmjit::Operand argument = e.operand(index);
    if (argument.isReg()) argument = e.wide(index);
    if (argument.isMem()) argument.as<Mem>().setSize(sizeof(Slot));
    e.set_runtime_argument(index - first, argument);
  }
  e.call_runtime(function);
  e.record_site();
  if (first != 0) e.mov(e.reg(0), resized(kScratch, static_cast<int>(e.reg(0).size())));
}

RuntimeCall runtime_function_of(const Node& node) { return reinterpret_cast<RuntimeCall>(node.function); }

void select_stack_argument(Selector& s, const Node* argument, int slots_below) {
  const int bytes = size_of(lir_type_of(argument->type));
  const Mem home = x86::ptr(x86::rsp, slots_below * int{sizeof(Slot)}, bytes);
  const bool is_xmm = is_floating(argument->type);
  s.add("argument", {is_xmm ? s.in_register(argument) : s.register_or_constant(argument)},
        [=](Emitter& e) { is_xmm ? e.copy_floating(home, e.operand(0), bytes) : e.copy(home, e.operand(0)); });
}

void select_java_call(Selector& s, const Node& node) {
  const auto slots_of = [](const Node* argument) { return takes_two_slots(argument->type) ? 2 : 1; };
  const auto arguments = node.inputs.subspan(1);
  int slot_count = 0;
  for (const Node* argument : arguments) slot_count += slots_of(argument);
  s.reserve_outgoing_slots(slot_count);

  std::vector<Operand> operands{s.in_fixed(node.input(0), x64::kMethod)};
  for (int slot = -1; const Node* argument : arguments) {
    slot += slots_of(argument);
    if (slot < kRegisterArgumentSlots) {
      operands.push_back(s.in_fixed(argument, x64::kArguments[slot]));
    } else {
      select_stack_argument(s, argument, slot_count - 1 - slot);
    }
  }
  if (s.is_needed(&node)) operands.push_back(s.foreign_result(number_of(x64::kResult)));
  lir::Instruction& call = s.add("call", operands, [](Emitter& e) {
    e.call(KILN_MEMBER(x64::kMethod, Method, entry));
    e.record_site();
  });
  call.clobbers = lir::kAllRegisters;
  s.add_safepoint(call);
}

void select_runtime_call(Selector& s, const Node& node) {
  std::vector<Operand> operands;
  if (s.is_needed(&node)) operands.push_back(s.result());
  const size_t first = operands.size();
  for (const Node* argument : node.inputs) operands.push_back(late(s.movable(argument)));
  s.add_safepoint(s.add("call-runtime", operands, [first, function = runtime_function_of(node)](Emitter& e) {
    call_runtime_with_operands(e, function, first, e.operand_count());
  }));
}

// By the System V ABI.
void select_leaf_call(Selector& s, const Node& node) {
  static constexpr std::array<Gp, 6> kIntegers{x86::rdi, x86::rsi, x86::rdx, x86::rcx, x86::r8, x86::r9};
  std::vector<Operand> operands;
  for (size_t integers = 0, floats = 0; const Node* argument : node.inputs) {
    operands.push_back(is_floating(argument->type) ? s.in_fixed(argument, x86::xmm(floats++))
                                                   : s.in_fixed(argument, kIntegers.at(integers++)));
  }
  if (s.is_needed(&node)) {
    operands.push_back(s.foreign_result(is_floating(node.type) ? number_of(x86::xmm0) : number_of(x86::rax)));
  }
  s.add("call-leaf", operands, [function = node.function](Emitter& e) { e.call_leaf(function); }).clobbers =
      ~mask_of(x86::r12, x86::r13, x86::r14);
}

void emit_fixed_allocation(Emitter& e, const x64::FixedAllocation& allocation, RuntimeCall function, size_t arguments) {
  const Label done = e.newLabel();
  const Label slow = e.slow_path(done, [=](Emitter& e) {
    allocation.slow_path(e, e.wide(0));
    call_runtime_with_operands(e, function, 1, 1 + arguments);
  });
  allocation.fast_path(e, e.wide(0), slow);
  e.bind(done);
}

void select_new_instance(Selector& s, const Node& node) {
  const Class* klass = node.input(0)->pointer<Class>();
  s.add_safepoint(s.add("new", {s.early_result(), s.movable(node.input(0))}, [=](Emitter& e) {
    emit_fixed_allocation(e, {e, *klass}, runtime_call<new_instance, kAllocationDepth>, 1);
  }));
}

void select_new_array(Selector& s, const Node& node) {
  const Class* klass = node.input(0)->is_constant() ? node.input(0)->pointer<Class>() : nullptr;
  const Operand length = klass != nullptr ? s.register_or_constant(node.input(1)) : s.in_register(node.input(1));
  const std::array operands{s.early_result(), late(s.register_or_constant(node.input(0))), late(length), s.temporary()};
  s.add_safepoint(s.add("new-array", operands, [=](Emitter& e) {
    if (klass != nullptr && length.is_constant()) {
      return emit_fixed_allocation(e, {e, *klass, static_cast<int32_t>(length.constant)},
                                   runtime_call<new_array, kAllocationDepth>, 2);
    }
    const Label done = e.newLabel();
    const Label slow = e.slow_path(
        done, [=](Emitter& e) { call_runtime_with_operands(e, runtime_call<new_array, kAllocationDepth>, 1, 3); });
    if (klass == nullptr) {
      x64::allocate_array(e, e.wide(0), e.wide(1), e.wide(2), e.wide(3), slow);
    } else {
      x64::allocate_array(e, e.wide(0), *klass, e.wide(2), e.wide(3), slow);
    }
    e.bind(done);
  }));
}

// `check` jumps to the label that it is given if `function` must be called with the operands.
lir::Instruction& add_conditional_call(Selector& s, std::string_view name, std::initializer_list<Operand> arguments,
                                       RuntimeCall function, auto check) {
  lir::Instruction& instruction = s.add(name, arguments, [=](Emitter& e) {
    const Label done = e.newLabel();
    check(e, e.slow_path(done, [=](Emitter& e) { call_runtime_with_operands(e, function, 0, e.operand_count()); }));
    e.bind(done);
  });
  s.add_safepoint(instruction);
  return instruction;
}

void select_locking(Selector& s, const Node& node) {
  const bool locks = node.is(Op::Lock);
  add_conditional_call(
      s, locks ? "lock" : "unlock", {late(s.in_register(node.input(0)))},
      locks ? runtime_call<monitor_enter> : brief_call<monitor_exit>,
      [=](Emitter& e, Label slow) { locks ? e.lock_object(e.wide(0), slow) : e.unlock_object(e.wide(0), slow); })
      .clobbers = mask_of(x86::rax);
}

void select_poll(Selector& s, const Node& node) {
  add_conditional_call(s, "poll", {}, runtime_function_of(node), [](Emitter& e, Label slow) { e.poll(slow); });
}

void select_spend(Selector& s, const Node& node) {
  const Mem budget = absolute(node.input(0)->bits, sizeof(int32_t));
  add_conditional_call(s, "spend", {late(s.movable(node.input(1)))}, runtime_function_of(node),
                       [=](Emitter& e, Label slow) {
                         e.sub(budget, 1);
                         e.js(slow);
                       });
}

}  // namespace

bool select_call(Selector& s, const Node& node) {
  // clang-format off
  switch (node.op) {
    case Op::Call: select_java_call(s, node); break;
    case Op::CallRuntime: select_runtime_call(s, node); break;
    case Op::CallLeaf: case Op::CallPure: select_leaf_call(s, node); break;
    case Op::NewInstance: select_new_instance(s, node); break;
    case Op::NewArray: select_new_array(s, node); break;
    case Op::Lock: case Op::Unlock: select_locking(s, node); break;
    case Op::Poll: select_poll(s, node); break;
    case Op::Spend: select_spend(s, node); break;
    default: return false;
  }
  // clang-format on
  return true;
}

}  // namespace kiln::c1
