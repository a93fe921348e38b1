#include "interpreter/translation.h"

#include "base/arena.h"
#include "classfile/instruction.h"
#include "interpreter/superinstructions.h"
#include "model/class.h"
#include "model/class_memory.h"

namespace kiln::interpreter {

namespace {

using classfile::Instruction;

constexpr std::array<int64_t, 2> kLongConstants{0, 1};
constexpr std::array<double, 2> kDoubleConstants{0, 1};

struct Translated {
  Form form;
  int32_t operand = 0;
};

int32_t as_operand(const void* metadata) { return static_cast<int32_t>(address_of(metadata)); }

bool is_between(Opcode opcode, Opcode first, Opcode last) { return first <= opcode && opcode <= last; }

// Whether the value that an instruction pushes, or else pops last, is a long or double.
bool moves_long(const OpcodeInfo& description) {
  const std::string_view values = description.pushed().empty() ? description.popped() : description.pushed();
  return slot_count(basic_type_of(values.back())) == 2;
}

Translated access_local(const Instruction& instruction, Quick narrow_form) {
  const int is_long = moves_long(info(instruction.opcode())) ? 1 : 0;
  return {narrow_form + is_long, -static_cast<int32_t>(sizeof(Slot)) * (instruction.local() + is_long)};
}

Translated push_constant(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode();
  if (opcode == Opcode::aconst_null) return {Quick::constant, 0};
  if (opcode <= Opcode::iconst_5) return {Quick::constant, distance(Opcode::iconst_0, opcode)};
  if (opcode <= Opcode::lconst_1)
    return {Quick::constant_long, as_operand(&kLongConstants[distance(Opcode::lconst_0, opcode)])};
  if (opcode <= Opcode::fconst_2)
    return {Quick::constant, std::bit_cast<int32_t>(static_cast<float>(distance(Opcode::fconst_0, opcode)))};
  if (opcode <= Opcode::dconst_1)
    return {Quick::constant_long, as_operand(&kDoubleConstants[distance(Opcode::dconst_0, opcode)])};
  return {Quick::constant, instruction.immediate()};
}

class Translator {
 public:
  Translator(const Method& method, std::span<Cell> cells)
      : method_(method), cells_(cells), next_site_(method.call_sites.data()) {}

  Translated translate(const Cell& cell) {
    const Instruction instruction(method_.code().bytecode, cell.bci);
    const Opcode opcode = instruction.opcode();
    switch (info(opcode).flow) {
      case Flow::Invoke:
        return {opcode, as_operand(next_site_++)};
      case Flow::Branch:
        return {opcode, offset(cell, instruction.target())};
      case Flow::Jump:
        return {Opcode::goto_, offset(cell, instruction.target())};
      case Flow::Subroutine:
        return {Opcode::jsr, offset(cell, instruction.target())};
      case Flow::Ret:
        return {opcode, -static_cast<int32_t>(sizeof(Slot)) * instruction.local()};
      case Flow::Switch:
        return {opcode, as_operand(switch_table(cell, instruction))};
      case Flow::Return:
        return {return_form(opcode), static_cast<int32_t>(method_.extra_locals * sizeof(Slot))};
      default:
        return translate_straight(instruction);
    }
  }

 private:
  static Translated translate_straight(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode();
    if (is_between(opcode, Opcode::aconst_null, Opcode::sipush)) return push_constant(instruction);
    if (is_between(opcode, Opcode::iload, Opcode::aload_3)) return access_local(instruction, Quick::load);
    if (is_between(opcode, Opcode::istore, Opcode::astore_3)) return access_local(instruction, Quick::store);
    // Elements of float and double arrays move as ints and longs, whose opcodes stand two before.
    if (is_between(opcode, Opcode::faload, Opcode::daload) || is_between(opcode, Opcode::fastore, Opcode::dastore))
      return {opcode + -2};
    if (opcode == Opcode::multianewarray) return {opcode, instruction.dimensions()};
    if (opcode != Opcode::iinc) return {opcode};
    return {opcode, std::bit_cast<int32_t>(Increment{static_cast<uint16_t>(instruction.local()),
                                                     static_cast<int16_t>(instruction.increment())})};
  }

  // ireturn stays only where it must cut its value down to a narrower type.
  Form return_form(Opcode opcode) const {
    if (opcode == Opcode::return_ || byte_size(method_.result) < 4) return opcode;
    return Quick::return_value + (slot_count(method_.result) - 1);
  }

  int32_t offset(const Cell& from, Bci target) const {
    return static_cast<int32_t>((&cell_at(cells_, target) - &from) * sizeof(Cell));
  }

  const SwitchTable* switch_table(const Cell& cell, const Instruction& instruction) const {
    const int count = instruction.case_count();
    void* memory = arena_for(ClassPart::Prepared, *method_.holder)
                       .allocate(sizeof(SwitchTable) + count * sizeof(SwitchTable::Case), alignof(SwitchTable));
    auto* table = new (memory) SwitchTable{count, offset(cell, instruction.default_target())};
    auto* cases = reinterpret_cast<SwitchTable::Case*>(table + 1);
    for (int index = 0; index < count; ++index) {
      const auto [key, target] = instruction.switch_case(index);
      cases[index] = {key, offset(cell, target)};
    }
    return table;
  }

  const Method& method_;
  std::span<Cell> cells_;
  const CallSite* next_site_;
};

}  // namespace

Cell* translate(const Method& method) {
  const Bytes bytecode = method.code().bytecode;
  int32_t count = 0;
  classfile::for_each_instruction(bytecode, [&](const Instruction& /*instruction*/) { ++count; });
  const std::span<Cell> with_count = arena_for(ClassPart::Prepared, *method.holder).make_array<Cell>(1 + count);
  with_count.front().operand = count;

  // Jumps need the places of their targets first.
  const std::span<Cell> cells = with_count.subspan(1);
  auto next = cells.begin();
  classfile::for_each_instruction(bytecode, [&](const Instruction& instruction) { (next++)->bci = instruction.bci(); });

  Translator translator(method, cells);
  for (Cell& cell : cells) {
    const Translated translated = translator.translate(cell);
    cell.form = translated.form.number;
    cell.operand = translated.operand;
  }
  for (size_t index = 0; index < cells.size(); ++index) fuse(cells.subspan(index));
  return cells.data();
}

}  // namespace kiln::interpreter
