#include "classfile/verify/step.h"

#include "classfile/events.h"
#include "classfile/stack_effect.h"
#include "classfile/verify/subtyping.h"

namespace kiln::classfile {

using Kind = Type::Kind;

Result<void> Step::run() {
  emit([&] { return VerifierStep{verification_.file, *verification_.method, instruction_, frame_}; });
  KILN_TRY(dispatch());
  frame_.stack.resize(top_);
  return {};
}

Result<void> Step::dispatch() {
  constexpr std::string_view kArrayElements = "IJFDLBCS";
  if (is_local_load(opcode_)) return load();
  if (is_local_store(opcode_)) return store();
  if (is_shuffle(opcode_)) return shuffle_slots();
  if (is_array_load(opcode_)) return access_array(basic_type_of(kArrayElements[distance(Opcode::iaload, opcode_)]));
  if (is_array_store(opcode_)) return access_array(basic_type_of(kArrayElements[distance(Opcode::iastore, opcode_)]));
  if (opcode_ >= Opcode::getstatic && opcode_ <= Opcode::putfield) return access_field();
  if (info(opcode_).flow == Flow::Invoke) return invoke();
  if (info(opcode_).flow == Flow::Return) return return_from_method();
  switch (opcode_) {
    case Opcode::aconst_null:
      return push({Kind::Null});
    case Opcode::ldc:
    case Opcode::ldc_w:
    case Opcode::ldc2_w:
      return push(constant());
    case Opcode::iinc:
      if (!frame_.local(instruction_.local()).is(Kind::Int))
        return verification_.refuse_local(instruction_.local(), "int");
      return {};
    case Opcode::jsr:
    case Opcode::jsr_w:
      return push(Type::return_address(instruction_.target()));
    case Opcode::ret:
      if (frame_.local(instruction_.local()).is(Kind::ReturnAddress)) return {};
      return verification_.refuse_local(instruction_.local(), "returnAddress");
    case Opcode::new_:
      return push(Type::uninitialized(instruction_.bci()));
    case Opcode::newarray:
    case Opcode::anewarray:
    case Opcode::multianewarray:
      return create_array();
    case Opcode::arraylength: {
      const Type array = KILN_TRY(pop_any());
      return array.is_array() || array.is(Kind::Null) ? push({Kind::Int})
                                                      : verification_.refuse_operand(top_, "an array");
    }
    case Opcode::athrow:
      KILN_TRY(pop(verification_.throwable));
      return {};
    case Opcode::checkcast:
    case Opcode:: instanceof:
      KILN_TRY(pop(verification_.object));
      return push(opcode_ == Opcode::checkcast ? verification_.class_at(instruction_.pool_index()) : Type{Kind::Int});
    default:
      return follow_table();
  }
}

// For arithmetic, branches and monitors, the instruction's row in bytecodes.h says all.
Result<void> Step::follow_table() {
  const std::string_view popped = info(opcode_).popped();
  for (auto letter = popped.rbegin(); letter != popped.rend(); ++letter) {
    if (const BasicType type = basic_type_of(*letter); type != BasicType::Reference) {
      KILN_TRY(pop(Type::of(type)));
    } else {
      KILN_TRY(pop_reference(!verification_.infers() || opcode_ == Opcode::ifnull || opcode_ == Opcode::ifnonnull));
    }
  }
  const std::string_view pushed = info(opcode_).pushed();
  return pushed.empty() ? Result<void>() : push(Type::of(basic_type_of(pushed[0])));
}

Result<void> Step::load() {
  const size_t index = instruction_.local();
  const Type found = frame_.local(index);
  const BasicType wanted = basic_type_of(info(opcode_).effect.back());
  if (wanted == BasicType::Reference) {
    if (!found.is_object() && !found.is_uninitialized()) return verification_.refuse_local(index, "a reference");
  } else if (found != Type::of(wanted)) {
    return verification_.refuse_local(index, to_text(Type::of(wanted)));
  } else if (found.is_wide() && !frame_.local(index + 1).is(Kind::SecondHalf)) {
    return verification_.refuse_local(index + 1, concat("the second half of a ", to_text(found)));
  }
  return push(found);
}

Result<void> Step::store() {
  const BasicType wanted = basic_type_of(info(opcode_).effect.front());
  const bool has_return_address = top_ > 0 && frame_.stack.back().is(Kind::ReturnAddress);
  const Type value = KILN_TRY(wanted != BasicType::Reference ? pop(Type::of(wanted))
                              : has_return_address           ? pop_any()
                                                             : pop_reference(true));
  const size_t known_locals = frame_.locals.size();
  frame_.set_local(instruction_.local(), value);
  return verification_.spend(frame_.locals.size() - known_locals);
}

// A shuffle cuts the stack below what it takes, and below the part that it moves. Neither cut may split a value.
Result<void> Step::shuffle_slots() {
  const std::string_view popped = info(opcode_).popped();
  const std::string_view pushed = info(opcode_).pushed();
  if (top_ < popped.size()) return verification_.refuse("Operand stack underflow");
  const size_t bottom = top_ - popped.size();
  const size_t moved = bottom + (pushed.empty() ? 0 : pushed[0] - 'a');
  for (size_t index = bottom; index < top_; ++index) {
    const Type slot = frame_.stack[index];
    if (slot.is(Kind::Top) && !verification_.infers()) return verification_.refuse_operand(index, "a value");
    if (slot.is(Kind::SecondHalf) && (index == bottom || index == moved)) {
      return verification_.refuse_operand(index - 1, "a value of one slot");
    }
  }
  top_ = bottom + pushed.size();
  if (top_ > verification_.code().max_stack) return verification_.refuse("Operand stack overflow");
  shuffle(opcode_, frame_.stack);
  return {};
}

Result<void> Step::access_array(BasicType element) {
  const bool of_references = element == BasicType::Reference;
  if (is_array_store(opcode_)) KILN_TRY(pop(of_references ? verification_.object : Type::of(element)));
  KILN_TRY(pop({Kind::Int}));
  const Type array = KILN_TRY(pop_any());
  const BasicType held = array.dimensions > 1 ? BasicType::Reference : array.base;
  const bool fits = array.is_array() && (held == element || (held == BasicType::Boolean && element == BasicType::Byte));
  if (!fits && !array.is(Kind::Null)) {
    return verification_.refuse_operand(
        top_, of_references ? "an array of references" : to_text({Kind::Reference, 1, element}));
  }
  if (is_array_store(opcode_)) return {};
  return push(!of_references ? Type::of(element) : fits ? array.component() : array);
}

Result<void> Step::create_array() {
  const int lengths = opcode_ == Opcode::multianewarray ? instruction_.dimensions() : 1;
  for (int count = 0; count < lengths; ++count) KILN_TRY(pop({Kind::Int}));
  if (opcode_ == Opcode::newarray) return push({Kind::Reference, 1, newarray_type(instruction_.immediate())});
  const Type named = verification_.class_at(instruction_.pool_index());
  return push(opcode_ == Opcode::anewarray ? named.with_dimensions(named.dimensions + 1) : named);
}

Result<void> Step::return_from_method() {
  const std::optional<Type> result = verification_.signature(verification_.method->descriptor).result;
  const BasicType given = opcode_ == Opcode::return_ ? BasicType::Void : basic_type_of(info(opcode_).effect.front());
  const bool suits = !result || given == BasicType::Void ? !result && given == BasicType::Void
                     : given == BasicType::Reference     ? result->is_object()
                                                         : result == Type::of(given);
  if (!suits)
    return verification_.refuse("Wrong return instruction for a result of type ", result ? to_text(*result) : "void");
  if (result) KILN_TRY(pop(*result));
  if (frame_.this_uninitialized && verification_.method->name == "<init>") {
    return verification_.refuse("Constructor must call super() or this() before return");
  }
  return {};
}

Type Step::constant() {
  const PoolIndex index = instruction_.pool_index();
  switch (verification_.pool.tag(index)) {
    case Tag::String:
      return Type::of_class(Symbol::intern("java/lang/String"));
    case Tag::Class:
      return Type::of_class(Symbol::intern("java/lang/Class"));
    case Tag::MethodHandle:
      return Type::of_class(Symbol::intern("java/lang/invoke/MethodHandle"));
    case Tag::MethodType:
      return Type::of_class(Symbol::intern("java/lang/invoke/MethodType"));
    case Tag::Dynamic:
      return *verification_.signature(member().descriptor).result;
    default:
      return Type::of(constant_type(verification_.pool, index));
  }
}

Result<Type> Step::pop_any() {
  if (top_ == 0) return verification_.refuse("Operand stack underflow");
  top_ -= frame_.stack[top_ - 1].is(Kind::SecondHalf) ? 2 : 1;
  return frame_.stack[top_];
}

Result<Type> Step::pop(Type expected) {
  if (top_ == 0) return verification_.refuse("Operand stack underflow: expected ", to_text(expected));
  const Type found = KILN_TRY(pop_any());
  if (found == expected || KILN_TRY(is_assignable(verification_, found, expected))) return found;
  return verification_.refuse_operand(top_, to_text(expected));
}

Result<Type> Step::pop_reference(bool may_be_uninitialized) {
  const Type found = KILN_TRY(pop_any());
  if (found.is_object() || (found.is_uninitialized() && may_be_uninitialized)) return found;
  return verification_.refuse_operand(top_, may_be_uninitialized ? "a reference" : "an initialized object");
}

Result<void> Step::push(Type type) {
  if (top_ + (type.is_wide() ? 2 : 1) > verification_.code().max_stack)
    return verification_.refuse("Operand stack overflow");
  frame_.stack.resize(top_);
  append_value(frame_.stack, type);
  top_ = frame_.stack.size();
  return {};
}

}  // namespace kiln::classfile
