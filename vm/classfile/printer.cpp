#include "classfile/printer.h"

#include <bit>

#include "base/text.h"
#include "classfile/descriptor.h"

namespace kiln::classfile {
namespace {

constexpr int kMostCasesShown = 8;

std::string member_text(NameAndType member) {
  return concat(member.name, member.descriptor.view().starts_with('(') ? "" : ":", member.descriptor);
}

std::string switch_text(const Instruction& instruction) {
  std::string text = "{";
  for (int index = 0; index < std::min(instruction.case_count(), kMostCasesShown); ++index) {
    const auto [key, target] = instruction.switch_case(index);
    text += concat(key, ": ", target, ", ");
  }
  return concat(text, instruction.case_count() > kMostCasesShown ? "..., " : "",
                "default: ", instruction.default_target(), '}');
}

std::string immediate_text(const Instruction& instruction) {
  const int operand = instruction.immediate();
  if (instruction.opcode() != Opcode::newarray || operand < 4 || operand > 11) return concat(operand);
  return source_type(concat(static_cast<char>(newarray_type(operand))));
}

std::string operands_text(const ConstantPool& pool, const Instruction& instruction) {
  switch (info(instruction.opcode()).operands) {
    case Operands::Byte:
    case Operands::Short:
      return immediate_text(instruction);
    case Operands::Local:
      return concat(instruction.local());
    case Operands::Increment:
      return concat(instruction.local(), ' ', instruction.increment());
    case Operands::Pool8:
    case Operands::Pool:
    case Operands::PoolPadded:
      return to_text(pool, instruction.pool_index());
    case Operands::PoolAndByte:
      return concat(to_text(pool, instruction.pool_index()), ' ', instruction.dimensions());
    case Operands::Offset16:
    case Operands::Offset32:
      return concat(instruction.target());
    case Operands::Switch:
      return switch_text(instruction);
    default:
      return "";
  }
}

}  // namespace

std::string to_text(const ConstantPool& pool, PoolIndex index) {
  switch (pool.tag(index)) {
    case Tag::Integer:
      return concat(static_cast<int32_t>(pool.bits32(index)));
    case Tag::Long:
      return concat(static_cast<int64_t>(pool.bits64(index)), 'L');
    case Tag::Float:
      return format("%gf", std::bit_cast<float>(pool.bits32(index)));
    case Tag::Double:
      return format("%gd", std::bit_cast<double>(pool.bits64(index)));
    case Tag::String:
      return concat('"', pool.text(index), '"');
    case Tag::Class:
    case Tag::MethodType:
      return concat(pool.text(index));
    case Tag::Fieldref:
    case Tag::Methodref:
    case Tag::InterfaceMethodref:
      return concat(pool.text(pool.member_class(index)), '.', member_text(pool.member(index)));
    case Tag::Dynamic:
    case Tag::InvokeDynamic:
      return member_text(pool.member(index));
    case Tag::MethodHandle:
      return concat("handle of ", to_text(pool, pool.handle_member(index)));
    default:
      return concat('#', ConstantPool::at(index));
  }
}

std::string to_text(const ConstantPool& pool, const Instruction& instruction) {
  const std::string operands = operands_text(pool, instruction);
  return concat(info(instruction.opcode()).mnemonic(), operands.empty() ? "" : " ", operands);
}

}  // namespace kiln::classfile
