#include "interpreter/x64/template_assembler.h"

#include "base/check.h"
#include "interpreter/quickening.h"
#include "x64/write_barrier.h"

namespace kiln::interpreter {

Label TemplateAssembler::out_of_line(Body body) {
  return deferred_.emplace_back(Deferred{newLabel(), stack_, std::move(body)}).label;
}

void TemplateAssembler::pop_value(Gp into, int slots) {
  if (stack_.top_slots == slots) {
    if (into != kTop) mov(into, kTop);
    stack_.top_slots = 0;
  } else if (stack_.top_slots == 0 && stack_.waiting > 0 && stack_.waiting_slots[stack_.waiting - 1] == slots) {
    mov(into, Stack::kSpares[--stack_.waiting]);
  } else {
    spill();
    pop(into);
    if (slots == 2) add(rsp, sizeof(Slot));
  }
}

void TemplateAssembler::free_top() {
  if (stack_.top_slots == 0) return;
  if (is_last_part_ || stack_.waiting == Stack::kSpares.size()) return spill();
  mov(Stack::kSpares[stack_.waiting], kTop);
  stack_.waiting_slots[stack_.waiting++] = std::exchange(stack_.top_slots, 0);
}

void TemplateAssembler::produce(int slots) {
  KILN_CHECK(stack_.top_slots == 0);
  stack_.top_slots = slots;
}

void TemplateAssembler::spill_waiting() {
  for (size_t index = 0; index < stack_.waiting; ++index) {
    for (int slot = 0; slot < stack_.waiting_slots[index]; ++slot) push(Stack::kSpares[index]);
  }
  stack_.waiting = 0;
}

void TemplateAssembler::spill() {
  spill_waiting();
  for (; stack_.top_slots > 0; --stack_.top_slots) push(kTop);
}

void TemplateAssembler::dispatch(int cells_ahead) {
  const int step = cells_ahead * static_cast<int>(sizeof(Cell));
  movzx(ebx, KILN_MEMBER(kInstruction, Cell, form).cloneAdjusted(step));
  if (step != 0) add(kInstruction, step);
  jump_through(tables_, rbx);
}

void TemplateAssembler::dispatch_plain(Gp form) { jump_through(*untraced_, form); }

void TemplateAssembler::jump_through(const DispatchTables& tables, Gp form) {
  spill_waiting();
  jmp(qword_ptr_abs(address_of(&tables.by_state[stack_.top_slots]), form, 3));
  jumped_away();
}

void TemplateAssembler::dispatch_result(Gp slots) {
  shl(slots.r32(), std::countr_zero(sizeof(DispatchTables::Table)));
  add(kInstruction, sizeof(Cell));
  movzx(ebx, KILN_MEMBER(kInstruction, Cell, form));
  jmp(qword_ptr(slots, rbx, 3, static_cast<int32_t>(address_of(&tables_.by_state))));
  jumped_away();
}

void TemplateAssembler::call_vm(RuntimeCall function, std::initializer_list<asmjit::Operand> arguments) {
  KILN_CHECK(stack_.top_slots == 0 && stack_.waiting == 0);
  mov(KILN_FRAME(instruction), kInstruction);
  call_through(stubs.call_runtime_from_interpreter, function, arguments);
}

void TemplateAssembler::throw_from_vm(RuntimeCall raise, std::initializer_list<asmjit::Operand> arguments) {
  // Throwing clears the operand stack, so the collector need not know how much of it the template has used.
  stack_ = {};
  lea(rsp, KILN_FRAME(lock_count));
  call_vm(raise, arguments);
  int3();
  jumped_away();
}

void TemplateAssembler::link_and_run() {
  call_vm(runtime_call<link_instruction>);
  dispatch_plain(kScratch);
}

void TemplateAssembler::restore_from_frame() {
  mov(kInstruction, KILN_FRAME(instruction));
  mov(kLocals, KILN_FRAME(locals));
}

void TemplateAssembler::load_value(Gp into, Mem from, BasicType type) {
  from.setSize(byte_size(type));
  if (type == BasicType::Reference) {
    load_reference(into, from);
  } else if (type == BasicType::Char) {
    movzx(into.r32(), from);
  } else if (from.size() < 4) {
    movsx(into.r32(), from);
  } else {
    mov(from.size() == 4 ? Gp(into.r32()) : into, from);
  }
}

void TemplateAssembler::store_value(Mem to, Gp value, BasicType type, Gp holder) {
  to.setSize(byte_size(type));
  if (type != BasicType::Reference) {
    if (type == BasicType::Boolean) and_(value.r32(), 1);
    const std::array<Gp, 4> by_size{value.r8(), value.r16(), value.r32(), value};
    mov(to, by_size[std::countr_zero(to.size())]);
    return;
  }
  const Label done = newLabel();
  store_reference(to, value);
  x64::write_barrier_check(*this, holder, out_of_line([=, this] {
    x64::write_barrier_slow_path(*this, holder, to);
    jmp(done);
  }));
  bind(done);
}

}  // namespace kiln::interpreter
