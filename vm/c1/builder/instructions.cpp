// Sends each instruction to its translation, and translates those that only compute.
#include "c1/builder/parser.h"
#include "c1/builder/slow_paths.h"
#include "c1/simplify/stamps.h"
#include "model/elementary.h"
#include "model/library_layout.h"
#include "runtime/errors.h"
#include "runtime/library.h"
#include "runtime/loading/resolution.h"

namespace kiln::c1 {

namespace {

using classfile::Instruction;
using classfile::Tag;

Type pushed_type(Opcode opcode) { return type_of(basic_type_of(info(opcode).effect.back())); }

// The value of iconst_m1 to dconst_1.
Node* implied_constant(Builder& builder, Opcode opcode) {
  using enum Opcode;
  if (opcode < lconst_0) return builder.graph.int_constant(distance(iconst_0, opcode));
  const Opcode zero = opcode >= dconst_0 ? dconst_0 : opcode >= fconst_0 ? fconst_0 : lconst_0;
  return builder.convert(builder.graph.int_constant(distance(zero, opcode)), pushed_type(opcode));
}

// The operation of iadd to lxor.
Op operation_of(Opcode opcode) {
  using enum Opcode;
  constexpr Op kOfAllTypes[] = {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem, Op::Neg};
  constexpr Op kOfIntegers[] = {Op::Shl, Op::Shr, Op::Ushr, Op::And, Op::Or, Op::Xor};
  return opcode < ishl ? kOfAllTypes[distance(iadd, opcode) / 4] : kOfIntegers[distance(ishl, opcode) / 2];
}

// Null if the entry is not resolved yet.
Node* known_constant(Graph& graph, Class& from, PoolIndex index, Type type) {
  const classfile::ConstantPool& pool = from.pool();
  switch (pool.tag(index)) {
    case Tag::Integer:
      return graph.constant_from_slot(Type::Int, pool.bits32(index));
    case Tag::Float:
      return graph.constant_from_slot(Type::Float, pool.bits32(index));
    case Tag::Long:
      return graph.constant_from_slot(Type::Long, pool.bits64(index));
    case Tag::Double:
      return graph.constant_from_slot(Type::Double, pool.bits64(index));
    case Tag::Class: {
      const Class* klass = try_resolve_class(from, index);
      return klass == nullptr ? nullptr : graph.object_constant(klass->mirror);
    }
    default:
      auto* object = from.resolved<Object>(index);
      if (object == nullptr) return nullptr;
      return graph.constant_from_slot(type, type == Type::Reference ? to_slot(object) : dynamic_linker->unbox(*object));
  }
}

}  // namespace

void Parser::translate(const Instruction& instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode();
  // clang-format off
  switch (opcode) {
    case nop: case goto_: case goto_w: return;
    case aconst_null: return push(builder.zero(Type::Reference));
    case iconst_m1 ... dconst_1: return push(implied_constant(builder, opcode));
    case bipush: case sipush: return push(graph.int_constant(instruction.immediate()));
    case ldc ... ldc2_w: return load_constant(instruction.pool_index());
    case iload ... aload_3: case istore ... astore_3: case iinc: return access_local(instruction);
    case iaload ... saload: case iastore ... sastore: return access_element(opcode);
    case Opcode::pop ... Opcode::swap: return shuffle(info(opcode));
    case iadd ... lxor: return compute(opcode);
    case i2l ... d2f: return push(builder.convert(this->pop(), pushed_type(opcode)));
    case i2b: return push(builder.narrow(this->pop(), BasicType::Byte));
    case i2c: return push(builder.narrow(this->pop(), BasicType::Char));
    case i2s: return push(builder.narrow(this->pop(), BasicType::Short));
    case lcmp ... dcmpg: return compare(instruction);
    case ifeq ... if_acmpne: case ifnull: case ifnonnull: return branch(instruction);
    case jsr: case jsr_w: return push(graph.int_constant(instruction.next()));
    case ret: return return_from_subroutine(instruction);
    case tableswitch: case lookupswitch: return switch_on(instruction);
    case ireturn ... areturn: return leave(this->pop());
    case return_: return leave(nullptr);
    case getstatic ... putfield: return access_field(instruction);
    case invokevirtual ... invokedynamic: return invoke(instruction);
    case new_: return allocate(instruction);
    case newarray: case anewarray: case multianewarray: return allocate_array(instruction);
    case checkcast: case instanceof: return test_type(instruction);
    case monitorexit: return exit_monitor();
    default: break;
  }
  // clang-format on
  Node* object = this->pop();
  check_not_null(object);
  if (opcode == arraylength) push(builder.length_of(object));
  if (opcode == athrow) dispatch(object, builder.class_of(object));
  if (opcode == monitorenter) lock(object, instruction.next());
}

void Parser::access_local(const Instruction& instruction) {
  const LocalAccess access = local_access(instruction);
  Node*& local = frame_.slots[access.slot];
  if (!access.reads) {
    local = pop();
  } else if (local == nullptr) {
    return builder.decline("a local changes its type");
  } else if (access.writes) {
    local = builder.binary(Op::Add, local, instruction.increment());
  } else {
    push(local);
  }
  if (ends_local_) local = nullptr;
}

void Parser::shuffle(const OpcodeInfo& opcode) {
  std::array<Node*, 4> popped{};
  frame_.top -= static_cast<int>(opcode.popped().size());
  std::ranges::copy(frame_.slots.subspan(frame_.top, opcode.popped().size()), popped.begin());
  for (const char letter : opcode.pushed()) frame_.slots[frame_.top++] = popped[letter - 'a'];
}

void Parser::compute(Opcode opcode) {
  const Op op = operation_of(opcode);
  Node* right = pop();
  if (op == Op::Neg) return push(builder.emit(op, right->type, {right}));
  Node* left = pop();
  if (op == Op::Rem && is_floating(left->type)) {
    const CodeAddress function = left->type == Type::Float ? address_of(elementary::remainder<float>)
                                                           : address_of(elementary::remainder<double>);
    return push(call_leaf(Op::CallPure, left->type, function, {left, right}));
  }
  if (info(opcode).flow == Flow::MayThrow) {
    check({Condition::NotEqual, right, builder.zero(right->type)}, TrapReason::ZeroDivisor,
          brief_call<raise_division_by_zero>);
  }
  push(builder.binary(op, left, right));
}

void Parser::load_constant(PoolIndex index) {
  Class& holder = *method_.holder;
  const Tag tag = holder.pool().tag(index);
  const Type type = tag == Tag::Dynamic ? type_of(basic_type_of(holder.pool().member(index).descriptor.view().front()))
                                        : Type::Reference;
  if (Node* constant = known_constant(graph, holder, index, type)) return push(constant);
  if (traps_as_unlinked()) return;
  Node* bits = resolve_slowly(bits_type_of(type), runtime_call<slow::load_constant>, index);
  if (tag == Tag::String) bits->stamp = exact_stamp(*library_layout.string_class);
  push(builder.reinterpret(bits, type));
}

void Parser::return_from_subroutine(const Instruction& instruction) {
  Node* address = frame_.slots[instruction.local()];
  if (block_->successors.empty() || address == nullptr || !may_guess(TrapReason::Unreached)) {
    return builder.decline("subroutines do not nest");
  }
  guard({Condition::Equal, address, graph.int_constant(block_->successors.front()->start)}, TrapReason::Unreached);
}

}  // namespace kiln::c1
