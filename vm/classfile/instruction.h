// Decoding one instruction of bytecode that is known to be well formed.
#pragma once

#include <cstdint>

#include "classfile/bytecodes.h"
#include "classfile/class_file.h"

namespace kiln::classfile {

class Instruction {
 public:
  struct Case {
    int32_t key;
    Bci target;
  };

  Instruction(Bytes bytecode, Bci bci) : at_(bytecode.data() + bci), bci_(bci) {}

  Bci bci() const { return bci_; }
  Bci next() const { return bci_ + length(); }
  bool is_wide() const { return Opcode{at_[0]} == Opcode::wide; }
  Opcode opcode() const { return Opcode{at_[is_wide() ? 1 : 0]}; }  // never `wide`, but the opcode that it widens

  int length() const {
    if (const int fixed = info(Opcode{at_[0]}).length(); fixed != 0) return fixed;
    if (is_wide()) return opcode() == Opcode::iinc ? 6 : 4;
    return switch_operands() + (is_table() ? 12 + 4 * case_count() : 8 + 8 * case_count());
  }

  // The local of a load, store, iinc or ret, also where the opcode implies it.
  int local() const {
    if (info(opcode()).operands != Operands::None) return is_wide() ? u2(2) : at_[1];
    return distance(opcode() < Opcode::istore_0 ? Opcode::iload_0 : Opcode::istore_0, opcode()) % 4;
  }
  int increment() const { return is_wide() ? static_cast<int16_t>(u2(4)) : static_cast<int8_t>(at_[2]); }
  // The operand of bipush, sipush or newarray.
  int immediate() const {
    return opcode() == Opcode::sipush ? static_cast<int16_t>(u2(1)) : static_cast<int8_t>(at_[1]);
  }
  PoolIndex pool_index() const { return static_cast<PoolIndex>(opcode() == Opcode::ldc ? at_[1] : u2(1)); }
  int dimensions() const { return at_[3]; }
  Bci target() const {
    return offset_by(info(opcode()).operands == Operands::Offset32 ? s4(1) : static_cast<int16_t>(u2(1)));
  }

  // Both kinds of switch, as a default and cases in rising order of their keys.
  Bci default_target() const { return offset_by(s4(switch_operands())); }
  int case_count() const {
    const int first = s4(switch_operands() + 4);
    return is_table() ? s4(switch_operands() + 8) - first + 1 : first;
  }
  Case switch_case(int index) const {
    const int operands = switch_operands();
    if (is_table()) return {s4(operands + 4) + index, offset_by(s4(operands + 12 + 4 * index))};
    return {s4(operands + 8 + 8 * index), offset_by(s4(operands + 12 + 8 * index))};
  }

  // Visits where control can go next, exceptions and ret aside. A jsr leads only to its subroutine.
  void for_each_successor(const auto& visit) const {
    const Flow flow = info(opcode()).flow;
    if (flow == Flow::Branch || flow == Flow::Jump || flow == Flow::Subroutine) visit(target());
    if (flow == Flow::Next || flow == Flow::MayThrow || flow == Flow::Invoke || flow == Flow::Branch) visit(next());
    if (flow != Flow::Switch) return;
    visit(default_target());
    for (int index = 0; index < case_count(); ++index) visit(switch_case(index).target);
  }

 private:
  bool is_table() const { return opcode() == Opcode::tableswitch; }
  int switch_operands() const { return 4 - bci_ % 4; }
  Bci offset_by(int32_t offset) const { return static_cast<Bci>(int64_t{bci_} + offset); }
  uint16_t u2(int offset) const { return static_cast<uint16_t>(at_[offset] << 8 | at_[offset + 1]); }
  int32_t s4(int offset) const { return static_cast<int32_t>(uint32_t{u2(offset)} << 16 | u2(offset + 2)); }

  const uint8_t* at_;
  Bci bci_;
};

inline void for_each_instruction(Bytes bytecode, const auto& visit) {
  for (Bci bci = 0; bci < std::ssize(bytecode);) {
    const Instruction instruction(bytecode, bci);
    bci = instruction.next();
    visit(instruction);
  }
}

}  // namespace kiln::classfile
