// What an instruction of verified code does to the operand stack, in slots.
#pragma once

#include <algorithm>
#include <array>

#include "classfile/basic_type.h"
#include "classfile/instruction.h"

namespace kiln::classfile {

struct StackEffect {
  int popped;
  BasicType pushed;  // a return address counts as an int
};

// For any instruction but a shuffle.
StackEffect stack_effect(const ConstantPool& pool, const Instruction& instruction);

// The type of the value that ldc makes of a constant.
BasicType constant_type(const ConstantPool& pool, PoolIndex index);

constexpr bool falls_through(Opcode opcode) { return info(opcode).flow <= Flow::Branch; }
constexpr bool is_shuffle(Opcode opcode) { return opcode >= Opcode::pop && opcode <= Opcode::swap; }
constexpr bool is_local_load(Opcode opcode) { return opcode >= Opcode::iload && opcode <= Opcode::aload_3; }
constexpr bool is_local_store(Opcode opcode) { return opcode >= Opcode::istore && opcode <= Opcode::astore_3; }
constexpr bool is_array_load(Opcode opcode) { return opcode >= Opcode::iaload && opcode <= Opcode::saload; }
constexpr bool is_array_store(Opcode opcode) { return opcode >= Opcode::iastore && opcode <= Opcode::sastore; }
constexpr bool has_receiver(Opcode opcode) {
  return opcode == Opcode::invokevirtual || opcode == Opcode::invokespecial || opcode == Opcode::invokeinterface;
}

// Applies a shuffle to a vector that has one element per slot.
template <typename Stack>
void shuffle(Opcode opcode, Stack& stack) {
  const size_t count = info(opcode).popped().size();
  std::array<typename Stack::value_type, 4> taken{};
  std::copy(stack.end() - count, stack.end(), taken.begin());
  stack.resize(stack.size() - count);
  for (const char name : info(opcode).pushed()) stack.push_back(taken[name - 'a']);
}

}  // namespace kiln::classfile
