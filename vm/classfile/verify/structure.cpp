#include "classfile/verify/structure.h"

#include "classfile/byte_reader.h"
#include "classfile/format/spelling.h"
#include "classfile/limits.h"
#include "classfile/stack_effect.h"
#include "classfile/verify/subtyping.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

// Skips one instruction, and tells whether it is one that class Instruction can decode.
bool skip_instruction(ByteReader& reader, Bci bci) {
  const uint8_t code = reader.u1();
  if (code >= kOpcodes.size()) return false;
  if (Opcode{code} == Opcode::wide) {
    const uint8_t widened = reader.u1();
    if (Opcode{widened} != Opcode::iinc &&
        (widened >= kOpcodes.size() || kOpcodes[widened].operands != Operands::Local)) {
      return false;
    }
    reader.take(Opcode{widened} == Opcode::iinc ? 4 : 2);
  } else if (kOpcodes[code].flow == Flow::Switch) {
    reader.take(3 - bci % 4 + 4);  // the padding and the default
    const int64_t first = static_cast<int32_t>(reader.u4());
    const bool is_table = Opcode{code} == Opcode::tableswitch;
    const int64_t cases = is_table ? static_cast<int32_t>(reader.u4()) - first + 1 : first;
    if (cases < (is_table ? 1 : 0)) return false;
    reader.take(cases * (is_table ? 4 : 8));
  } else {
    reader.take(kOpcodes[code].length() - 1);
  }
  return !reader.overran();
}

Result<void> check_tables(Verification& verification, const Layout& layout) {
  for (const Handler& handler : verification.code().handlers) {
    if (!layout.is_range(handler.start, handler.end) || !layout.is_start(handler.target)) {
      return verification.refuse_format("Exception table entry from ", handler.start, " to ", handler.end,
                                        " with handler ", handler.target, " points into an instruction");
    }
    if (verification.infers() && handler.target == 0) {
      return verification.refuse_format("Exception handler at the start of the code");
    }
    const Type caught = verification.caught_by(handler);
    if (!KILN_TRY(is_assignable(verification, caught, verification.throwable))) {
      return verification.refuse("Catch type ", to_text(caught), " is not a subclass of Throwable");
    }
    if (verification.infers() && verification.code().max_stack == 0) {
      return verification.refuse("Operand stack has no room for a caught exception");
    }
  }
  if (verification.infers()) return {};
  for (const LocalVariable& variable : verification.code().local_variables) {
    if (!layout.is_range(variable.start, variable.start + variable.length)) {
      return verification.refuse_format("Range of local variable ", variable.name, " points into an instruction");
    }
  }
  return {};
}

bool is_loadable(const ClassFile& file, PoolIndex index) {
  const Tag tag = file.pool.tag(index);
  if (tag == Tag::Class) return file.major_version >= kJava5;
  return (tag >= Tag::Integer && tag <= Tag::String) || (tag >= Tag::MethodHandle && tag <= Tag::Dynamic);
}

bool suits_constant(const ClassFile& file, Opcode opcode, PoolIndex index) {
  const Tag tag = file.pool.tag(index);
  switch (opcode) {
    case Opcode::ldc:
    case Opcode::ldc_w:
    case Opcode::ldc2_w:
      return is_loadable(file, index) &&
             (slot_count(constant_type(file.pool, index)) == 2) == (opcode == Opcode::ldc2_w);
    case Opcode::getstatic:
    case Opcode::putstatic:
    case Opcode::getfield:
    case Opcode::putfield:
      return tag == Tag::Fieldref;
    case Opcode::invokevirtual:
      return tag == Tag::Methodref;
    case Opcode::invokespecial:
    case Opcode::invokestatic:
      return tag == Tag::Methodref || (tag == Tag::InterfaceMethodref && file.major_version >= kJava8);
    case Opcode::invokeinterface:
      return tag == Tag::InterfaceMethodref;
    case Opcode::invokedynamic:
      return tag == Tag::InvokeDynamic;
    default:
      return tag == Tag::Class;
  }
}

// Other than for a constructor, invokespecial reaches only this class, its direct interfaces and its superclasses.
Result<bool> may_invoke_specially(Verification& verification, PoolIndex method) {
  const ClassFile& file = verification.file;
  const Type holder = verification.class_at(file.pool.member_class(method));
  if (holder == verification.this_class) return true;
  if (verification.infers()) return is_inherited(verification, holder);
  KILN_TRY(verification.spend(file.interfaces.size()));
  const auto is_holder = [&](PoolIndex index) {
    return index != PoolIndex::None && verification.class_at(index) == holder;
  };
  if (is_holder(file.super_class) || std::ranges::any_of(file.interfaces, is_holder)) return true;
  return KILN_TRY(is_assignable(verification, verification.this_class, holder)) &&
         file.pool.tag(method) == Tag::Methodref;
}

Result<void> check_call(Verification& verification, const Instruction& instruction) {
  const Opcode opcode = instruction.opcode();
  const Bytes bytes = verification.code().bytecode.subspan(instruction.bci(), instruction.length());
  if (bytes.size() == 5 && (bytes[4] != 0 || (opcode == Opcode::invokedynamic && bytes[3] != 0))) {
    return verification.refuse("Reserved operand bytes must be zero");
  }
  const Symbol name = verification.pool.member(instruction.pool_index()).name;
  if (name.view().starts_with('<')) {
    if (opcode != Opcode::invokespecial || name != "<init>") return verification.refuse("Illegal call to ", name);
  } else if (opcode == Opcode::invokespecial &&
             !KILN_TRY(may_invoke_specially(verification, instruction.pool_index()))) {
    return verification.refuse(
        "Bad invokespecial: the method is not of this class, a superclass or a direct interface");
  }
  return {};
}

Result<void> check_constant(Verification& verification, const Instruction& instruction) {
  const Opcode opcode = instruction.opcode();
  const PoolIndex index = instruction.pool_index();
  if (!suits_constant(verification.file, opcode, index)) {
    return verification.refuse("Constant pool index ", ConstantPool::at(index), " does not suit the instruction");
  }
  if (info(opcode).flow == Flow::Invoke) return check_call(verification, instruction);
  if (verification.pool.tag(index) != Tag::Class) return {};
  const int dimensions = verification.class_at(index).dimensions;
  if (opcode == Opcode::new_ && dimensions != 0) return verification.refuse("Illegal new of an array class");
  if (opcode == Opcode::anewarray && dimensions == kMaxArrayDimensions) {
    return verification.refuse("Array with more than ", kMaxArrayDimensions, " dimensions");
  }
  if (opcode == Opcode::multianewarray && (instruction.dimensions() == 0 || instruction.dimensions() > dimensions)) {
    return verification.refuse("Illegal number of dimensions");
  }
  return {};
}

Result<void> check_switch(Verification& verification, const Instruction& instruction) {
  const Bytes padding = verification.code().bytecode.subspan(instruction.bci() + 1, 3 - instruction.bci() % 4);
  if (verification.file.major_version < kJava7 && std::ranges::any_of(padding, std::identity())) {
    return verification.refuse("Nonzero padding byte in a switch");
  }
  for (int index = 1; index < instruction.case_count(); ++index) {
    if (instruction.switch_case(index - 1).key >= instruction.switch_case(index).key) {
      return verification.refuse("Keys of a lookupswitch are not in rising order");
    }
  }
  return {};
}

Result<void> check_targets(Verification& verification, const Layout& layout, const Instruction& instruction) {
  std::optional<Bci> illegal;
  if (info(instruction.opcode()).flow != Flow::Branch) {
    instruction.for_each_successor([&](Bci target) { illegal = layout.is_start(target) ? illegal : target; });
  } else if (!layout.is_start(instruction.target())) {
    illegal = instruction.target();
  }
  if (illegal) return verification.refuse("Jump to ", *illegal, ", where no instruction starts");
  return {};
}

}  // namespace

Result<Layout> Layout::of(Verification& verification) {
  const Bytes bytecode = verification.code().bytecode;
  Layout layout;
  layout.starts_.resize(bytecode.size());
  for (ByteReader reader(bytecode); !reader.rest().empty();) {
    const auto bci = static_cast<Bci>(bytecode.size() - reader.rest().size());
    if (!skip_instruction(reader, bci)) {
      return verification.refuse(format("Bad instruction at %d, with opcode 0x%02x", bci, bytecode[bci]));
    }
    layout.starts_[bci] = true;
  }
  KILN_TRY(check_tables(verification, layout));
  return layout;
}

int local_slots_used(Opcode opcode) {
  if (is_local_load(opcode)) return slot_count(basic_type_of(info(opcode).effect.back()));
  if (is_local_store(opcode)) return slot_count(basic_type_of(info(opcode).effect.front()));
  return opcode == Opcode::iinc || opcode == Opcode::ret ? 1 : 0;
}

Result<void> check_operands(Verification& verification, const Layout& layout, const Instruction& instruction) {
  verification.instruction = instruction;
  const Opcode opcode = instruction.opcode();
  if (const int slots = local_slots_used(opcode);
      slots != 0 && instruction.local() + slots > verification.code().max_locals) {
    return verification.refuse("Illegal local variable number: max_locals is ", verification.code().max_locals);
  }
  if (opcode == Opcode::newarray && (instruction.immediate() < 4 || instruction.immediate() > 11)) {
    return verification.refuse("Illegal primitive array type");
  }
  switch (info(opcode).operands) {
    case Operands::Pool8:
    case Operands::Pool:
    case Operands::PoolAndByte:
    case Operands::PoolPadded:
      return check_constant(verification, instruction);
    case Operands::Switch:
      KILN_TRY(check_switch(verification, instruction));
      [[fallthrough]];
    case Operands::Offset16:
    case Operands::Offset32:
      return check_targets(verification, layout, instruction);
    default:
      return {};
  }
}

}  // namespace kiln::classfile
