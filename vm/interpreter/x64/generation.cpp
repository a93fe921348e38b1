// From templates to the interpreter's machine code and dispatch tables.

#include "base/arena.h"
#include "base/check.h"
#include "base/text.h"
#include "interpreter/interpreter.h"
#include "interpreter/slow_paths.h"
#include "interpreter/superinstructions.h"
#include "interpreter/translation.h"
#include "interpreter/x64/template_assembler.h"
#include "x64/stub_generator.h"

namespace kiln::interpreter {

void generate() {
  TemplateAssembler masm(x64::next_stub_address(), *permanent_arena().make<DispatchTables>());
  stubs.interpreter.begin = masm.here();
  stubs.make_quick_code = translate;
  for (const auto define_family :
       {define_frame_templates, define_value_templates, define_arithmetic_templates, define_branch_templates,
        define_field_templates, define_object_templates, define_call_templates}) {
    define_family(masm);
  }
  masm.generate_templates();
  stubs.interpreter.end = masm.here();
  x64::commit_stubs(masm);
  for (const TemplateAssembler::Piece& piece : masm.pieces()) {
    emit([&] {
      return TemplateGenerated{piece.name, {pointer_to<const uint8_t>(piece.range.begin), piece.range.size()}};
    });
  }
}

void TemplateAssembler::generate_templates() {
  if (is_tracing()) generate_tracing();
  for (size_t form = 0; form < kPlainForms; ++form) {
    const std::array only_part{static_cast<uint8_t>(form)};
    if (templates_[form].body) generate_form(form, only_part);
  }
  KILN_CHECK(kPlainForms + superinstruction_count() <= DispatchTables::Table().size());
  for (size_t index = 0; index < superinstruction_count(); ++index)
    generate_form(kPlainForms + index, sequence_of(index));
}

// A superinstruction is long, and nearly always begins by pushing, so it too has only one copy.
void TemplateAssembler::generate_form(size_t form, std::span<const uint8_t> parts) {
  const CodeAddress start = x64::begin_stub(*this);
  const Form first = static_cast<Quick>(parts[0]);
  const bool pushes_first = first == Quick::load || first == Quick::load_long || first == Quick::constant;
  const bool has_one_copy = templates_[parts[0]].is_spilled || (parts.size() > 1 && pushes_first);
  for (int state = kCacheStates - 1; state >= 0; --state) {
    untraced_->by_state[state][form] = has_one_copy ? here() : x64::begin_stub(*this);
    if (has_one_copy && state > 0) {
      push(kTop);
    } else {
      generate_sequence(parts, state);
    }
  }
  note_piece(start, [&] {
    std::string name;
    for (const uint8_t part : parts) name += concat(name.empty() ? "" : " ", Form(static_cast<Quick>(part)).name());
    return name;
  });
}

void TemplateAssembler::generate_sequence(std::span<const uint8_t> parts, int top_slots) {
  stack_ = {.top_slots = top_slots};
  for (size_t index = 0; index < parts.size(); ++index) {
    const Template& part = templates_[parts[index]];
    is_last_part_ = index + 1 == parts.size();
    falls_through_ = true;
    if (part.is_spilled) spill();
    part.body();
    KILN_CHECK(falls_through_ || is_last_part_);
    if (!is_last_part_) add(kInstruction, sizeof(Cell));
  }
  if (falls_through_) dispatch(1);
  generate_deferred();
}

CodeAddress TemplateAssembler::generate_routine(std::string_view name, const Body& body) {
  const CodeAddress start = x64::begin_stub(*this);
  stack_ = {};
  body();
  generate_deferred();
  note_piece(start, [&] { return std::string(name); });
  return start;
}

void TemplateAssembler::generate_deferred() {
  while (!deferred_.empty()) {
    const Deferred slow_path = std::move(deferred_.back());
    deferred_.pop_back();
    bind(slow_path.label);
    stack_ = slow_path.stack;
    slow_path.body();
  }
}

// Every dispatch leads here first.
void TemplateAssembler::generate_tracing() {
  untraced_ = permanent_arena().make<DispatchTables>();
  generate_routine("tracing", [&] {
    for (int state = kCacheStates - 1; state >= 0; --state) {
      tables_.by_state[state].fill(here());
      if (state > 0) push(kTop);
    }
    call_vm(brief_call<trace_instruction>);
    movzx(ebx, KILN_MEMBER(kInstruction, Cell, form));
    dispatch_plain(rbx);
  });
}

void TemplateAssembler::note_piece(CodeAddress start, FunctionRef<std::string()> name) {
  if (Listeners<TemplateGenerated>::all != nullptr) pieces_.push_back({name(), {start, here()}});
}

}  // namespace kiln::interpreter
