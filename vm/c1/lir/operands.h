// Shorthands for writing the operands of an instruction.
#pragma once

#include "c1/lir/lir.h"

namespace kiln::c1::lir {

inline Operand input(VReg value) { return {.use = {value}}; }
inline Operand temporary(VReg value) { return {.role = Operand::Role::Temporary, .use = {value}}; }
inline Operand output(VReg value) { return {.role = Operand::Role::Output, .use = {value}}; }
inline Operand early_output(VReg value) { return {.role = Operand::Role::EarlyOutput, .use = {value}}; }

inline Operand constant(Type type, int64_t bits) {
  return {.kind = Operand::Kind::Constant, .use = {{0, type}, {Place::Kind::Constant}}, .constant = bits};
}

inline Operand address(VReg base, int32_t displacement, VReg index = {}, int shift = 0) {
  return {.kind = Operand::Kind::Address,
          .shift = static_cast<uint8_t>(shift),
          .use = {base},
          .index = {index},
          .constant = displacement};
}

inline Operand late(Operand operand) {
  operand.role = Operand::Role::LateInput;
  return operand;
}

inline Operand anywhere(Operand operand) {
  operand.policy = Operand::Policy::Any;
  return operand;
}

inline Operand fixed(Operand operand, Register reg) {
  operand.policy = Operand::Policy::Fixed;
  operand.fixed = reg;
  return operand;
}

inline Operand sized(Operand operand, int size) {
  operand.size = static_cast<uint8_t>(size);
  return operand;
}

}  // namespace kiln::c1::lir
