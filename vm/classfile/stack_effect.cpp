#include "classfile/stack_effect.h"

#include "classfile/descriptor.h"

namespace kiln::classfile {
namespace {

constexpr std::array kFixedEffects = [] {
  std::array<StackEffect, kOpcodes.size()> effects{};
  for (size_t code = 0; code < kOpcodes.size(); ++code) {
    for (const char letter : kOpcodes[code].popped()) effects[code].popped += slot_count(basic_type_of(letter));
    const std::string_view pushed = kOpcodes[code].pushed();
    effects[code].pushed = pushed.empty() ? BasicType::Void : pushed == "R" ? BasicType::Int : basic_type_of(pushed[0]);
  }
  return effects;
}();

BasicType value_type(const ConstantPool& pool, PoolIndex member) {
  return basic_type_of(*pool.member(member).descriptor.c_str());
}

}  // namespace

BasicType constant_type(const ConstantPool& pool, PoolIndex index) {
  switch (pool.tag(index)) {
    case Tag::Integer:
      return BasicType::Int;
    case Tag::Float:
      return BasicType::Float;
    case Tag::Long:
      return BasicType::Long;
    case Tag::Double:
      return BasicType::Double;
    case Tag::Dynamic:
      return value_type(pool, index);
    default:
      return BasicType::Reference;
  }
}

StackEffect stack_effect(const ConstantPool& pool, const Instruction& instruction) {
  const Opcode opcode = instruction.opcode();
  if (info(opcode).flow == Flow::Invoke) {
    const MethodShape shape = shape_of(pool.member(instruction.pool_index()).descriptor.view());
    return {shape.parameter_slots + (has_receiver(opcode) ? 1 : 0), shape.result};
  }
  switch (opcode) {
    case Opcode::ldc:
    case Opcode::ldc_w:
    case Opcode::ldc2_w:
      return {0, constant_type(pool, instruction.pool_index())};
    case Opcode::getstatic:
    case Opcode::getfield:
      return {opcode == Opcode::getfield ? 1 : 0, value_type(pool, instruction.pool_index())};
    case Opcode::putstatic:
    case Opcode::putfield:
      return {slot_count(value_type(pool, instruction.pool_index())) + (opcode == Opcode::putfield ? 1 : 0),
              BasicType::Void};
    case Opcode::multianewarray:
      return {instruction.dimensions(), BasicType::Reference};
    default:
      return kFixedEffects[static_cast<size_t>(opcode)];
  }
}

}  // namespace kiln::classfile
