// asmjit's assembler, plus the instruction sequences that both tiers need. Every macro may change the flags and
// kScratch. Register operands are 64-bit; a macro narrows them itself.
#pragma once

#include <initializer_list>
#include <vector>

#include "base/function_ref.h"
#include "model/class.h"
#include "runtime/execution/runtime_call.h"
#include "x64/calling_convention.h"

// The memory operand for a member of the structure that `base` points at, with the member's size.
#define KILN_MEMBER(base, Type, member) \
  ::asmjit::x86::ptr(base, offsetof(Type, member), sizeof(std::declval<Type&>().member))
#define KILN_THREAD(member) KILN_MEMBER(::kiln::x64::kThread, ::kiln::Thread, member)

namespace kiln::x64 {

class MacroAssembler : public asmjit::x86::Assembler {
 public:
  // Assembles code that will stand at `base`. An instruction that cannot be encoded is a fatal error.
  explicit MacroAssembler(CodeAddress base = kCodeArea.begin);
  ~MacroAssembler() override;

  CodeAddress here() const { return base_ + offset(); }
  std::span<const uint8_t> bytes() const { return {bufferData(), offset()}; }
  const std::vector<uint32_t>& outward_branches() const { return outward_branches_; }

  // Branches to a stub or into the executable, as rel32.
  void call_outward(CodeAddress target);
  void jump_outward(CodeAddress target);

  // Calls the runtime (runtime/execution/runtime_call.h); the next instruction is the return address. Arguments are
  // registers, immediates or memory. The result comes back in kScratch. Every other general register and the low halves
  // of the xmm registers are preserved. If the function throws, the call does not return.
  void call_runtime(RuntimeCall function, std::initializer_list<asmjit::Operand> arguments = {});
  void set_runtime_argument(size_t index, const asmjit::Operand& value);

  // Calls a function of the executable that neither blocks, allocates nor throws, by the C convention, from a stack of
  // any alignment. It overwrites rbx and the registers that C does not preserve.
  void call_leaf(CodeAddress function);

  // Jumps to `slow` if the stack has overflowed or a safepoint is wanted.
  void poll(Label slow);

  void load_class(Gp klass, Gp object);
  void load_reference(Gp value, Mem from);
  void store_reference(Mem to, Gp value);  // without the write barrier: see x64/write_barrier.h

  // These fall through if `klass` is a subtype, and preserve it. `temp` differs from the other operands.
  void check_subtype(Gp klass, const Class& super, Gp temp, Label no);
  void check_subtype(Gp klass, Gp super, Gp temp, Label no);

  // Sets `entry` to the InterfaceEntry of `klass` for an interface.
  void find_interface(Gp entry, Gp klass, const Class& interface, Label missing);
  void find_interface(Gp entry, Gp klass, Gp interface, Label missing);

  // These replace the resolved method in kMethod by the one that an instance of `klass` runs. The second sets
  // `interface` to the method's holder.
  void select_virtual(Gp klass);
  void select_from_interface(Gp klass, Gp interface, Gp temp, Label missing);

  // These are for memory that only running threads touch (runtime/threads/solitude.h), and change the flags.
  void if_alone(FunctionRef<void(Label shared)> plain, FunctionRef<void()> locked);
  void compare_and_swap(const Mem& place, Gp value, Gp expected);  // as `lock cmpxchg`
  // The thin-lock paths of monitorenter and monitorexit; at `slow`, call monitor_enter() or monitor_exit().
  // They overwrite rax, which `object` must not be. The object is not null.
  void lock_object(Gp object, Label slow);
  void unlock_object(Gp object, Label slow);

  // Java's conversion of a float or double to an int or long, which saturates and takes NaN to 0.
  void truncate(Gp result, BasicType to, Xmm value, BasicType from);

 protected:
  void call_through(CodeAddress stub, RuntimeCall function, std::initializer_list<asmjit::Operand> arguments);

 private:
  void branch_outward(uint8_t opcode, CodeAddress target);
  void probe_interfaces(Gp entry, Gp klass, const asmjit::Operand& interface, Label missing);
  void search_supertypes(Gp klass, const asmjit::Operand& super, Label no);

  CodeAddress base_;
  asmjit::CodeHolder holder_;
  std::vector<uint32_t> outward_branches_;
};

}  // namespace kiln::x64
