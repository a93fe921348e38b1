// The steps that use fields and methods, with the rules for constructors and for protected members (JVMS 4.10.1.8).
#include <algorithm>

#include "classfile/stack_effect.h"
#include "classfile/verify/step.h"
#include "classfile/verify/subtyping.h"

namespace kiln::classfile {

using Kind = Type::Kind;

Result<void> Step::access_field() {
  const Type type = *verification_.signature(member().descriptor).result;
  const bool writes = opcode_ == Opcode::putstatic || opcode_ == Opcode::putfield;
  if (writes) KILN_TRY(pop(type));
  if (opcode_ == Opcode::getfield || opcode_ == Opcode::putfield) {
    if (holder().is_array() && !verification_.infers()) return verification_.refuse("An array has no fields");
    if (writes && top_ > 0 && frame_.stack[top_ - 1].is(Kind::UninitializedThis) && may_initialize_field()) {
      --top_;
      return verification_.spend(verification_.file.fields.size());
    }
    KILN_TRY(check_protected(KILN_TRY(pop(holder()))));
  }
  return writes ? Result<void>() : push(type);
}

// Before it calls another, a constructor may set the fields that its own class declares.
bool Step::may_initialize_field() const {
  const NameAndType wanted = member();
  return holder() == verification_.this_class &&
         std::ranges::any_of(verification_.file.fields, [&](const FieldInfo& field) {
           return field.name == wanted.name && field.descriptor == wanted.descriptor;
         });
}

Result<void> Step::invoke() {
  const Signature& signature = verification_.signature(member().descriptor);
  KILN_TRY(verification_.spend(signature.parameters.size()));
  for (auto type = signature.parameters.rbegin(); type != signature.parameters.rend(); ++type) KILN_TRY(pop(*type));
  if (has_receiver(opcode_)) KILN_TRY(pop_receiver());
  return signature.result ? push(*signature.result) : Result<void>();
}

Result<void> Step::pop_receiver() {
  if (calls_constructor(verification_.pool, instruction_)) return construct();
  const Type receiver = KILN_TRY(pop(opcode_ == Opcode::invokespecial ? verification_.this_class : holder()));
  if (opcode_ == Opcode::invokeinterface) {
    const size_t stated = verification_.code().bytecode[instruction_.bci() + 3];
    const size_t slots = frame_.stack.size() - top_;
    if (stated != slots)
      return verification_.refuse("Count operand is ", stated, ", but the arguments take ", slots, " slots");
  }
  const bool clones_array = receiver.is_array() && holder() == verification_.object && member().name == "clone";
  return opcode_ == Opcode::invokevirtual && !clones_array ? check_protected(receiver) : Result<void>();
}

// Every copy of the uninitialised object, wherever it is in the frame, becomes an object of its class.
Result<void> Step::construct() {
  const Type blank = KILN_TRY(pop_any());
  if (!blank.is_uninitialized()) return verification_.refuse_operand(top_, "an uninitialized object");
  Type built = verification_.this_class;
  if (blank.is(Kind::UninitializedThis)) {
    const PoolIndex super_class = verification_.file.super_class;
    if (holder() != built && (super_class == PoolIndex::None || holder() != verification_.class_at(super_class))) {
      return verification_.refuse("Bad <init> call: the constructor is not of this class or its direct superclass");
    }
    frame_.this_uninitialized = false;
  } else {
    const PoolIndex allocated = verification_.instruction_at(blank.bci()).pool_index();
    if (verification_.pool.tag(allocated) != Tag::Class || verification_.class_at(allocated) != holder()) {
      return verification_.refuse("Bad <init> call: the object made at ", blank.bci(), " is of another class");
    }
    built = holder();
    KILN_TRY(check_protected(built));
  }
  std::ranges::replace(frame_.locals, blank, built);
  std::ranges::replace(frame_.stack, blank, built);
  return verification_.spend(frame_.locals.size() + frame_.stack.size());
}

// A protected member of a superclass in another package may be used only on objects of this class.
Result<void> Step::check_protected(Type receiver) {
  const Type this_class = verification_.this_class;
  if (receiver == this_class || !KILN_TRY(is_inherited(verification_, holder())) ||
      !KILN_TRY(verification_.hierarchy.is_protected_elsewhere(holder().name(), member()))) {
    return {};
  }
  if (receiver != verification_.object && KILN_TRY(is_assignable(verification_, receiver, this_class))) return {};
  return verification_.refuse_operand(top_, to_text(this_class), "Bad access to protected data");
}

}  // namespace kiln::classfile
