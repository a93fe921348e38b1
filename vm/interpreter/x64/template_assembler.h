// The assembler that templates are written with: the interpreter's registers, its operand stack, and dispatch.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "interpreter/forms.h"
#include "runtime/execution/frame.h"
#include "x64/macro_assembler.h"

// The memory operand for a member of the current InterpretedFrame.
#define KILN_FRAME(member)                                          \
  KILN_MEMBER(::asmjit::x86::rbp, ::kiln::InterpretedFrame, member) \
      .cloneAdjusted(-int64_t{sizeof(::kiln::InterpretedFrame)})

namespace kiln::interpreter {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operand builders
using x64::Imm;
using x64::kMethod;
using x64::kScratch;
using x64::Label;

// C++ preserves the first two. A template may use rbx, rcx, rdx, rsi, rdi and r12 as it likes.
inline constexpr Gp kInstruction = r13;   // the current cell
inline constexpr Gp kLocals = r14;        // local 0; the others lie below
inline constexpr Gp kTop = x64::kResult;  // the cached top of the stack, so a call's result is in place
inline constexpr Mem kOperand = dword_ptr(kInstruction, offsetof(Cell, operand));

// The state of the cache is the number of stack slots that kTop stands for: 0, 1, or 2 for a long or double.
inline constexpr int kCacheStates = 3;

struct DispatchTables {
  using Table = std::array<uint64_t, 512>;
  std::array<Table, kCacheStates> by_state;
};

class TemplateAssembler : public x64::MacroAssembler {
 public:
  using Body = std::function<void()>;

  TemplateAssembler(CodeAddress base, DispatchTables& tables) : MacroAssembler(base), tables_(tables) {}

  // A template is a function that emits the code of one form. Unless it jumps away, the next instruction follows.
  // It is generated once per state of the cache, so that an operand that is in kTop never touches memory, and again in
  // each superinstruction that it is part of.
  void define(Form form, Body body) { templates_[form.number] = {std::move(body), false}; }
  // For long templates that need the whole stack in memory: one copy, after code that spills the cache.
  void define_spilled(Form form, Body body) { templates_[form.number] = {std::move(body), true}; }
  void generate_templates();

  // Generates code that is no template, now. It starts with an empty cache and must jump away.
  CodeAddress generate_routine(std::string_view name, const Body& body);

  struct Piece {
    std::string name;
    AddressRange range;
  };
  const std::vector<Piece>& pieces() const { return pieces_; }  // if anyone listens for TemplateGenerated

  // A label for code that is emitted after the template, with the stack in its present state.
  Label out_of_line(Body body);

  // The operand stack. Values take 1 or 2 slots.
  void pop_value(Gp into, int slots = 1);
  void free_top();              // moves what kTop holds elsewhere, for a value that is about to be pushed
  void produce(int slots = 1);  // says that kTop now holds that value
  void spill();                 // puts the whole stack in memory

  // These jump away.
  void dispatch(int cells_ahead = 0);
  void dispatch_plain(Gp form);
  void dispatch_result(Gp slots);  // to the next cell, with a state of the cache that is known only at run time
  void jumped_away() { falls_through_ = false; }

  // Calls the runtime, with the stack spilled. Only rbx, r12, kInstruction and kLocals survive; the result is in
  // kScratch.
  void call_vm(RuntimeCall function, std::initializer_list<asmjit::Operand> arguments = {});
  void throw_from_vm(RuntimeCall raise, std::initializer_list<asmjit::Operand> arguments = {});
  void link_and_run();  // interpreter/quickening.h
  void restore_from_frame();

  // Between a field or array element and a register. A reference that is stored goes through the barrier of `holder`.
  void load_value(Gp into, Mem from, BasicType type);
  void store_value(Mem to, Gp value, BasicType type, Gp holder);

 private:
  struct Template {
    Body body;
    bool is_spilled = false;
  };

  // Where the values at the top of the operand stack are. Within a superinstruction, some wait in spare registers.
  struct Stack {
    static constexpr std::array<Gp, 3> kSpares{r8, r9, r11};

    int top_slots = 0;
    size_t waiting = 0;  // below kTop, in the first spares; the deepest is in the first
    std::array<int, kSpares.size()> waiting_slots{};
  };

  struct Deferred {
    Label label;
    Stack stack;
    Body body;
  };

  void generate_form(size_t form, std::span<const uint8_t> parts);
  void generate_sequence(std::span<const uint8_t> parts, int top_slots);
  void generate_deferred();
  void generate_tracing();
  void note_piece(CodeAddress start, FunctionRef<std::string()> name);
  void spill_waiting();
  void jump_through(const DispatchTables& tables, Gp form);

  DispatchTables& tables_;
  DispatchTables* untraced_ = &tables_;  // while tracing, `tables_` leads to the tracer, and this to the templates
  std::array<Template, kPlainForms> templates_;
  std::vector<Deferred> deferred_;
  std::vector<Piece> pieces_;
  Stack stack_;
  bool is_last_part_ = true;
  bool falls_through_ = true;
};

// The families of templates, one per file.
void define_frame_templates(TemplateAssembler& masm);
void define_value_templates(TemplateAssembler& masm);
void define_arithmetic_templates(TemplateAssembler& masm);
void define_branch_templates(TemplateAssembler& masm);
void define_field_templates(TemplateAssembler& masm);
void define_object_templates(TemplateAssembler& masm);
void define_call_templates(TemplateAssembler& masm);

// Removes the current frame, and leaves the stack as it was when the method was entered. rcx holds the bytes of its
// locals beyond the arguments. Overwrites rdx.
void remove_frame(TemplateAssembler& masm);

}  // namespace kiln::interpreter
