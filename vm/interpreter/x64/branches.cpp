// Templates that jump. Every jump backwards counts towards compilation and polls for a safepoint.

#include "interpreter/slow_paths.h"
#include "interpreter/x64/template_assembler.h"

namespace kiln::interpreter {

namespace {

constexpr Gp kOffset = rdx;

// In the order of the opcodes: eq, ne, lt, ge, gt, le.
constexpr std::array kConditions{CondCode::kE, CondCode::kNE, CondCode::kL, CondCode::kGE, CondCode::kG, CondCode::kLE};

class BranchTemplates {
 public:
  explicit BranchTemplates(TemplateAssembler& masm) : masm_(masm) {}

  void generate() {
    define_slow_back_edges();
    define_conditional_branches();
    define_jumps();
    masm_.define_spilled(Opcode::tableswitch, [&] { table_switch(); });
    masm_.define_spilled(Opcode::lookupswitch, [&] { lookup_switch(); });
  }

 private:
  // Both run at the loop's header.
  void define_slow_back_edges() {
    poll_ = masm_.newLabel();
    masm_.define_routine([&] {
      masm_.bind(poll_);
      masm_.call_vm(runtime_call<poll_in_loop>);
      masm_.dispatch();
    });

    // On-stack replacement: the compiled loop takes the place of this frame, as if the caller had called it.
    loop_is_hot_ = masm_.newLabel();
    masm_.define_routine([&] {
      masm_.bind(loop_is_hot_);
      masm_.call_vm(runtime_call<try_leaving_for_compiled_loop>);
      masm_.test(kScratch, kScratch);
      masm_.jz(poll_);
      remove_frame(masm_);
      masm_.mov(x64::kArguments[0], qword_ptr(x64::kThread, offsetof(Thread, runtime_arguments)));
      masm_.jmp(kScratch);
    });
  }

  // Jumps by kOffset, with an empty cache.
  void jump() {
    const Label backwards = masm_.newLabel();
    masm_.add(kInstruction, kOffset);
    masm_.test(kOffset, kOffset);
    masm_.short_().jle(backwards);
    masm_.dispatch();
    masm_.bind(backwards);
    masm_.mov(rcx, KILN_FRAME(method));
    masm_.dec(KILN_MEMBER(rcx, Method, back_edge_budget));
    masm_.js(loop_is_hot_);
    masm_.poll(poll_);
    masm_.dispatch();
  }

  void load_short_offset() { masm_.movsx(kOffset, word_ptr(kInstruction, 1)); }

  void load_big_endian(Gp into, Mem from) {
    masm_.mov(into.r32(), from);
    masm_.bswap(into.r32());
    masm_.movsxd(into, into.r32());
  }

  void define_branch(Opcode opcode, CondCode condition) {
    const std::string_view operands = info(opcode).popped();
    const auto sized = [&](Gp full) { return operands[0] == 'L' ? full : Gp(full.r32()); };
    masm_.define(opcode, [&] {
      const Label taken = masm_.newLabel();
      masm_.pop_value(rax);
      if (operands.size() == 2) {
        masm_.pop_value(rcx);
        masm_.cmp(sized(rcx), sized(rax));
      } else {
        masm_.test(sized(rax), sized(rax));
      }
      masm_.short_().j(condition, taken);
      masm_.next();
      masm_.bind(taken);
      load_short_offset();
      jump();
    });
  }

  void define_conditional_branches() {
    for (int index = 0; index < std::ssize(kConditions); ++index) {
      define_branch(Opcode::ifeq + index, kConditions[index]);
      define_branch(Opcode::if_icmpeq + index, kConditions[index]);
    }
    for (int index = 0; index < 2; ++index) {
      define_branch(Opcode::if_acmpeq + index, kConditions[index]);
      define_branch(Opcode::ifnull + index, kConditions[index]);
    }
  }

  // A return address is a bytecode index.
  void define_jumps() {
    for (const Opcode opcode : {Opcode::goto_, Opcode::goto_w, Opcode::jsr, Opcode::jsr_w}) {
      masm_.define_spilled(opcode, [&] {
        if (info(opcode).flow == Flow::Subroutine) {
          masm_.mov(rcx, KILN_FRAME(method));
          masm_.lea(rax, ptr(kInstruction, info(opcode).length()));
          masm_.sub(rax, KILN_MEMBER(rcx, Method, quick_code));
          masm_.push(rax);
        }
        info(opcode).operands == Operands::Offset16 ? load_short_offset()
                                                    : load_big_endian(kOffset, dword_ptr(kInstruction, 1));
        jump();
      });
    }
    masm_.define_spilled(Opcode::ret, [&] { return_from_subroutine(false); });
    masm_.define_long_form(Opcode::ret, [&] { return_from_subroutine(true); });
  }

  void return_from_subroutine(bool is_wide) {
    masm_.mov(kInstruction, masm_.local_in_operand(is_wide));
    masm_.mov(rcx, KILN_FRAME(method));
    masm_.add(kInstruction, KILN_MEMBER(rcx, Method, quick_code));
    masm_.dispatch();
  }

  // Puts the key in rax, and in rbx the address of the operands: the default offset first. The quick code is aligned.
  void begin_switch() {
    masm_.pop_value(rax);
    masm_.movsxd(rax, eax);
    masm_.lea(rbx, ptr(kInstruction, 4));
    masm_.and_(rbx, -4);
  }

  // default, low, high, offsets
  void table_switch() {
    const Label chosen = masm_.newLabel();
    begin_switch();
    load_big_endian(rcx, dword_ptr(rbx, 4));
    load_big_endian(rsi, dword_ptr(rbx, 8));
    masm_.sub(rax, rcx);
    masm_.sub(rsi, rcx);
    masm_.cmp(rax, rsi);
    masm_.short_().ja(chosen);
    masm_.lea(rbx, ptr(rbx, rax, 2, 12));
    masm_.bind(chosen);
    load_big_endian(kOffset, dword_ptr(rbx));
    jump();
  }

  // default, count, sorted pairs of a key and an offset. A binary search between rsi and rdi.
  void lookup_switch() {
    const Label search = masm_.newLabel();
    const Label found = masm_.newLabel();
    const Label chosen = masm_.newLabel();
    begin_switch();
    masm_.xor_(esi, esi);
    load_big_endian(rdi, dword_ptr(rbx, 4));
    masm_.bind(search);
    masm_.cmp(esi, edi);
    masm_.short_().jge(chosen);
    masm_.lea(ecx, ptr(rsi, rdi));
    masm_.shr(ecx, 1);
    load_big_endian(rdx, dword_ptr(rbx, rcx, 3, 8));
    masm_.cmp(eax, edx);
    masm_.short_().je(found);
    masm_.cmovl(edi, ecx);
    masm_.lea(ecx, ptr(rcx, 1));
    masm_.cmovg(esi, ecx);
    masm_.jmp(search);
    masm_.bind(found);
    masm_.lea(rbx, ptr(rbx, rcx, 3, 12));
    masm_.bind(chosen);
    load_big_endian(kOffset, dword_ptr(rbx));
    jump();
  }

  TemplateAssembler& masm_;
  Label poll_, loop_is_hot_;
};

}  // namespace

void generate_branch_templates(TemplateAssembler& masm) { BranchTemplates(masm).generate(); }

}  // namespace kiln::interpreter
