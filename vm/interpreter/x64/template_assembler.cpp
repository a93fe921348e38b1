#include "interpreter/x64/template_assembler.h"

#include "base/arena.h"
#include "base/check.h"
#include "interpreter/interpreter.h"
#include "x64/heap_access.h"
#include "x64/stub_generator.h"

namespace kiln::interpreter {

void generate() {
  TemplateAssembler masm(x64::next_stub_address(), *permanent_arena().make<DispatchTables>());
  stubs.interpreter.begin = masm.here();
  generate_frame_templates(masm);
  generate_value_templates(masm);
  generate_arithmetic_templates(masm);
  generate_branch_templates(masm);
  generate_field_templates(masm);
  generate_object_templates(masm);
  generate_call_templates(masm);
  stubs.interpreter.end = masm.here();
  x64::commit_stubs(masm);
}

void TemplateAssembler::generate(Body body, int cached_slots, int length) {
  cached_slots_ = cached_slots;
  length_ = length;
  falls_through_ = true;
  body();
  if (falls_through_) next();
  while (!deferred_.empty()) {
    const Deferred slow_path = std::move(deferred_.back());
    deferred_.pop_back();
    bind(slow_path.label);
    cached_slots_ = slow_path.cached_slots;
    slow_path.body();
  }
}

void TemplateAssembler::define(Form form, Body body) {
  for (int state = 0; state < kCacheStates; ++state) {
    tables_.by_state[state][form.code] = x64::begin_stub(*this);
    generate(body, state, form.length);
  }
}

void TemplateAssembler::define_spilled(Form form, Body body) {
  x64::begin_stub(*this);
  for (int state = kCacheStates - 1; state > 0; --state) {
    tables_.by_state[state][form.code] = here();
    push(kTop);
  }
  tables_.by_state[0][form.code] = here();
  generate(body, 0, form.length);
}

void TemplateAssembler::define_long_form(Form form, Body body) {
  tables_.long_forms[form.code] = here();
  generate(body, 0, form.length);
}

void TemplateAssembler::define_same(Opcode opcode, Opcode same_as) {
  for (auto& table : tables_.by_state) table[Form(opcode).code] = table[Form(same_as).code];
  tables_.long_forms[Form(opcode).code] = tables_.long_forms[Form(same_as).code];
}

CodeAddress TemplateAssembler::define_routine(Body body) {
  const CodeAddress start = x64::begin_stub(*this);
  generate([&] { body(), jumped_away(); }, 0, 0);
  return start;
}

Label TemplateAssembler::out_of_line(std::function<void()> body) {
  return deferred_.emplace_back(Deferred{newLabel(), cached_slots_, std::move(body)}).label;
}

void TemplateAssembler::pop_value(Gp into, int slots) {
  if (cached_slots_ == slots) {
    if (into != kTop) mov(into, kTop);
    cached_slots_ = 0;
    return;
  }
  spill();
  pop(into);
  if (slots == 2) add(rsp, sizeof(Slot));
}

void TemplateAssembler::spill() {
  for (; cached_slots_ > 0; --cached_slots_) push(kTop);
}

void TemplateAssembler::produce(int slots) {
  KILN_CHECK(cached_slots_ == 0);
  cached_slots_ = slots;
}

void TemplateAssembler::next() { dispatch(length_); }

void TemplateAssembler::dispatch(int step) {
  movzx(ebx, byte_ptr(kInstruction, step));
  if (step != 0) add(kInstruction, step);
  dispatch_opcode(rbx);
}

void TemplateAssembler::dispatch_opcode(Gp opcode) {
  jmp(qword_ptr_abs(address_of(&tables_.by_state[cached_slots_]), opcode, 3));
  jumped_away();
}

void TemplateAssembler::dispatch_long_form(Gp opcode) {
  jmp(qword_ptr_abs(address_of(&tables_.long_forms), opcode, 3));
  jumped_away();
}

void TemplateAssembler::dispatch_result(Gp slots, int step) {
  shl(slots.r32(), std::countr_zero(sizeof(DispatchTables::Table)));
  movzx(ebx, byte_ptr(kInstruction, step));
  add(kInstruction, step);
  jmp(qword_ptr(slots, rbx, 3, static_cast<int32_t>(address_of(&tables_.by_state))));
  jumped_away();
}

void TemplateAssembler::call_vm(RuntimeCall function, std::initializer_list<asmjit::Operand> arguments) {
  KILN_CHECK(cached_slots_ == 0);
  mov(KILN_FRAME(instruction), kInstruction);
  call_through(stubs.call_runtime_from_interpreter, function, arguments);
}

void TemplateAssembler::throw_from_vm(RuntimeCall raise, std::initializer_list<asmjit::Operand> arguments) {
  // Throwing clears the operand stack, so the collector need not know how much of it the template has used.
  cached_slots_ = 0;
  lea(rsp, KILN_FRAME(lock_count));
  call_vm(raise, arguments);
  int3();
  jumped_away();
}

void TemplateAssembler::restore_from_frame() {
  mov(kInstruction, KILN_FRAME(instruction));
  mov(kLocals, KILN_FRAME(locals));
}

void TemplateAssembler::load_operand(Gp into, int bytes) { movzx(into.r32(), ptr(kInstruction, 1, bytes)); }

Mem TemplateAssembler::local_in_operand(bool is_wide) {
  if (is_wide) {
    movzx(ecx, word_ptr(kInstruction, 2));
    rol(cx, 8);
  } else {
    load_operand(rcx, 1);
  }
  neg(rcx);
  return qword_ptr(kLocals, rcx, 3);
}

void TemplateAssembler::load_resolved(Gp into, int index_bytes) {
  load_operand(kScratch, index_bytes);
  mov(into, KILN_FRAME(method));
  mov(into, KILN_MEMBER(into, Method, holder));
  mov(into, KILN_MEMBER(into, Class, resolved_entries));
  mov(into, qword_ptr(into, kScratch, 3));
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
