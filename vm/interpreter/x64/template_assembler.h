// The assembler that templates are written with: the interpreter's registers, its operand stack, and dispatch.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "interpreter/quickening.h"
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

// C++ preserves the first two. A template may use every register that has no role here or in the calling convention.
inline constexpr Gp kInstruction = r13;   // the current instruction, in the quick code
inline constexpr Gp kLocals = r14;        // local 0; the others lie below
inline constexpr Gp kTop = x64::kResult;  // the cached top of the stack, so a call's result is in place

// The state of the cache is the number of stack slots that kTop stands for: 0, 1, or 2 for a long or double.
inline constexpr int kCacheStates = 3;

struct DispatchTables {
  using Table = std::array<CodeAddress, 256>;

  std::array<Table, kCacheStates> by_state;
  Table long_forms;  // with an empty cache: instructions after `wide`, and accesses to far fields
};

// One template, for an opcode or a quick form.
struct Form {
  Form(Opcode opcode) : code(static_cast<uint8_t>(opcode)), length(info(opcode).length()) {}
  Form(Quick quick, int length) : code(static_cast<uint8_t>(quick)), length(length) {}

  Form with_length(int other) const { return {static_cast<Quick>(code), other}; }

  uint8_t code;
  int length;
};

class TemplateAssembler : public x64::MacroAssembler {
 public:
  using Body = FunctionRef<void()>;

  TemplateAssembler(CodeAddress base, DispatchTables& tables) : MacroAssembler(base), tables_(tables) {}

  // Defining templates. Unless its body has jumped away, a template goes on to the next instruction.
  // define() generates the body once per state of the cache, so that an operand that is in kTop never touches memory.
  void define(Form form, Body body);
  // Generates it once, after code that spills the cache: for long bodies, and those that would spill at once anyway.
  void define_spilled(Form form, Body body);
  void define_long_form(Form form, Body body);
  void define_same(Opcode opcode, Opcode same_as);
  // Code that is no template. It starts with an empty cache and must jump away.
  CodeAddress define_routine(Body body);

  // A label for code that is emitted after the template, with the cache in its present state.
  Label out_of_line(std::function<void()> body);

  // The operand stack. pop_value() takes a value of 1 or 2 slots; produce() says that kTop now holds one.
  void pop_value(Gp into, int slots = 1);
  void spill();
  void produce(int slots = 1);

  void next();                               // goes on to the following instruction
  void dispatch(int step = 0);               // to the instruction `step` bytes further
  void dispatch_result(Gp slots, int step);  // with a state of the cache that is known only at run time
  void dispatch_opcode(Gp opcode);
  void dispatch_long_form(Gp opcode);
  void jumped_away() { falls_through_ = false; }

  // Calls the runtime with an empty cache. Only rbx, r12, kInstruction and kLocals survive; the result is in kScratch.
  void call_vm(RuntimeCall function, std::initializer_list<asmjit::Operand> arguments = {});
  void throw_from_vm(RuntimeCall raise, std::initializer_list<asmjit::Operand> arguments = {});
  void restore_from_frame();

  void load_operand(Gp into, int bytes = 2);
  // The local that the instruction names. It is addressed through rcx.
  Mem local_in_operand(bool is_wide);
  // The resolved entry for the pool index in the instruction's operand. Overwrites kScratch.
  void load_resolved(Gp into, int index_bytes = 2);

  // Between a field or array element and a register. A reference that is stored goes through the barrier of `holder`.
  void load_value(Gp into, Mem from, BasicType type);
  void store_value(Mem to, Gp value, BasicType type, Gp holder);

 private:
  void generate(Body body, int cached_slots, int length);

  struct Deferred {
    Label label;
    int cached_slots;
    std::function<void()> body;
  };

  DispatchTables& tables_;
  std::vector<Deferred> deferred_;
  int cached_slots_ = 0;
  int length_ = 0;
  bool falls_through_ = true;
};

// The opcode `index` places after the first of its family.
constexpr Opcode operator+(Opcode first, int index) { return static_cast<Opcode>(static_cast<int>(first) + index); }

// The families of templates, one per file.
void generate_frame_templates(TemplateAssembler& masm);
void generate_value_templates(TemplateAssembler& masm);
void generate_arithmetic_templates(TemplateAssembler& masm);
void generate_branch_templates(TemplateAssembler& masm);
void generate_field_templates(TemplateAssembler& masm);
void generate_object_templates(TemplateAssembler& masm);
void generate_call_templates(TemplateAssembler& masm);

// Removes the current frame, and leaves the stack as it was when the method was entered. Overwrites rcx and rdx.
void remove_frame(TemplateAssembler& masm);

}  // namespace kiln::interpreter
