// Integer arithmetic. Most x86 instructions overwrite their first operand. The allocator tries to give the result the
// register of an input that ends here, and where it cannot, the generator copies first.
#include "c1/x64/selector.h"

namespace kiln::c1 {
namespace {

int bytes_of(const Node& node) { return size_of(lir_type_of(node.type)); }

// result = operand 1 `id` operand 2
void emit_in_place(Emitter& e, InstId id) {
  const bool is_swapped = e.operand(2) == e.operand(0);  // only if the operation commutes
  e.copy(e.operand(0), e.operand(is_swapped ? 2 : 1));
  e.emit(id, e.operand(0), e.operand(is_swapped ? 1 : 2));
}

// The result is written before the second operand is read, so they share a register only if they may change places.
std::array<Operand, 3> binary_operands(Selector& s, const Node& node) {
  const Node* left = node.input(0);
  const Node* right = node.input(1);
  if (node.has(kCommutes) && (left->is_constant() || (s.can_fold_load(left) && !right->is_constant())))
    std::swap(left, right);
  const Operand first = s.any_operand(left);
  const Operand second = s.any_operand(right);
  return {s.result(), first, node.has(kCommutes) && !second.is_address() ? second : late(second)};
}

void select_binary(Selector& s, const Node& node, std::string_view name, InstId id) {
  s.add(name, binary_operands(s, node), [id](Emitter& e) { emit_in_place(e, id); });
}

void select_unary(Selector& s, const Node& node, std::string_view name, InstId id) {
  s.add(name, {s.result(), s.any_operand(node.input(0))}, [id](Emitter& e) {
    e.copy(e.operand(0), e.operand(1));
    e.emit(id, e.operand(0));
  });
}

bool is_address_scale(const Selector& s, const Node* node) {
  return s.can_cover(node, Op::Shl) && node->input(1)->is_constant() && node->input(1)->bits >= 1 &&
         node->input(1)->bits <= 3;
}

void select_add(Selector& s, const Node& node) {
  for (const int side : {0, 1}) {
    const Node* scaled = node.input(side);
    const Node* other = node.input(1 - side);
    if (!is_address_scale(s, scaled)) continue;
    const lir::VReg base = s.is_immediate(other) ? lir::VReg{} : s.in_register(other).use.value;
    const Operand sum =
        lir::address(base, base ? 0 : static_cast<int32_t>(other->bits), s.in_register(scaled->input(0)).use.value,
                     static_cast<int>(scaled->input(1)->bits));
    s.add("lea", Inst::kIdLea, {s.result(), sum});
    return;
  }
  s.add("add", binary_operands(s, node), [](Emitter& e) {
    const asmjit::Operand left = e.operand(1), right = e.operand(2);
    if (!left.isReg() || right.isMem() || left == e.operand(0) || right == e.operand(0))
      return emit_in_place(e, Inst::kIdAdd);
    e.lea(e.reg(0),
          right.isImm() ? x86::ptr(e.wide(1), right.as<Imm>().valueAs<int32_t>()) : x86::ptr(e.wide(1), e.wide(2)));
  });
}

void select_multiply(Selector& s, const Node& node) {
  const Node* left = node.input(node.input(0)->is_constant() ? 1 : 0);
  const Node* right = node.input(node.input(0)->is_constant() ? 0 : 1);
  if (!s.is_immediate(right)) return select_binary(s, node, "imul", Inst::kIdImul);
  const int64_t factor = right->bits;
  if (factor == 3 || factor == 5 || factor == 9) {
    const lir::VReg value = s.in_register(left).use.value;
    s.add("lea", Inst::kIdLea, {s.result(), lir::address(value, 0, value, std::countr_zero<uint64_t>(factor - 1))});
  } else if (factor > 0 && std::has_single_bit<uint64_t>(factor + 1)) {  // 31, in every hash code
    s.add("shl-sub", {s.result(), late(s.in_register(left))}, [factor](Emitter& e) {
      e.mov(e.reg(0), e.reg(1));
      e.shl(e.reg(0), std::countr_zero<uint64_t>(factor + 1));
      e.sub(e.reg(0), e.reg(1));
    });
  } else {
    s.add("imul", Inst::kIdImul, {s.result(), s.register_or_memory(left), s.any_operand(right)});
  }
}

// A mask of the low 8, 16 or 32 bits is a move.
void select_and(Selector& s, const Node& node) {
  const Node* value = node.input(0);
  const Node* mask = node.input(1);
  if (mask->is_constant(0xffffffff)) {
    if (value->is(Op::Convert) && value->input(0)->type == Type::Int) value = value->input(0);
    s.add("mov", Inst::kIdMov, {sized(s.result(), 4), sized(s.register_or_memory(value), 4)});
  } else if (mask->is_constant(0xff) || mask->is_constant(0xffff)) {
    const int bytes = mask->bits == 0xff ? 1 : 2;
    const Operand source = s.can_fold_load(value, bytes) ? s.address_of_access(*value) : s.register_or_memory(value);
    s.add("movzx", Inst::kIdMovzx, {sized(s.result(), 4), sized(source, bytes)});
  } else {
    select_binary(s, node, "and", Inst::kIdAnd);
  }
}

// idiv faults on MIN_VALUE / -1, where Java wants MIN_VALUE and no remainder.
void select_division(Selector& s, const Node& node) {
  const bool is_quotient = node.is(Op::Div);
  const bool may_be_minus_one = !node.input(1)->is_constant() || node.input(1)->is_constant(-1);
  const int bytes = bytes_of(node);
  const std::array operands{fixed(s.result(), number_of(is_quotient ? x86::rax : x86::rdx)),
                            s.in_fixed(node.input(0), x86::rax), late(anywhere(s.in_register(node.input(1))))};
  s.add("idiv", operands, [=](Emitter& e) {
     const Label done = e.newLabel();
     if (may_be_minus_one) {
       e.emit(Inst::kIdCmp, e.operand(2), Imm(-1));
       e.je(e.slow_path(done, [=](Emitter& e) { is_quotient ? e.neg(e.reg(0)) : e.xor_(x86::edx, x86::edx); }));
     }
     bytes == 4 ? e.cdq() : e.cqo();
     e.emit(Inst::kIdIdiv, e.operand(2));
     e.bind(done);
   }).clobbers = mask_of(x86::rax, x86::rdx);
}

void select_multiply_high(Selector& s, const Node& node) {
  const std::array operands{fixed(s.result(), number_of(x86::rdx)), s.in_fixed(node.input(1), x86::rax),
                            anywhere(s.in_register(node.input(0)))};
  s.add("imul-high", operands, [](Emitter& e) { e.emit(Inst::kIdImul, e.operand(2)); }).clobbers =
      mask_of(x86::rax, x86::rdx);
}

// The CPU takes the count modulo the width, as Java does. Without BMI2, a variable count must be in cl.
void select_shift(Selector& s, const Node& node, std::string_view name, InstId id, InstId bmi2_id) {
  const Node* count = node.input(1);
  const int width = 8 * bytes_of(node);
  if (count->is_constant() && node.is(Op::RotateLeft) && cpu().has_avx2) {
    s.add("rorx", Inst::kIdRorx,
          {s.result(), s.register_or_memory(node.input(0)), constant(lir::Type::Int, -count->bits & (width - 1))});
  } else if (count->is_constant()) {
    s.add(name, {s.result(), s.any_operand(node.input(0)), constant(lir::Type::Int, count->bits & (width - 1))},
          [id](Emitter& e) { emit_in_place(e, id); });
  } else if (cpu().has_avx2 && bmi2_id != Inst::kIdNone) {
    if (count->is(Op::And) && count->input(1)->is_constant(width - 1)) count = count->input(0);
    s.add(name, bmi2_id, {s.result(), s.register_or_memory(node.input(0)), sized(s.in_register(count), width / 8)});
  } else {
    s.add(name, {s.early_result(), s.any_operand(node.input(0)), sized(s.in_fixed(count, x86::rcx), 1)},
          [id](Emitter& e) { emit_in_place(e, id); });
  }
}

void select_extreme(Selector& s, const Node& node, std::string_view name, InstId move_if) {
  s.add(name, {s.result(), s.in_register(node.input(0)), anywhere(s.in_register(node.input(1)))}, [=](Emitter& e) {
    const asmjit::Operand other = e.operand(e.operand(2) == e.operand(0) ? 1 : 2);
    if (e.operand(2) != e.operand(0)) e.copy(e.operand(0), e.operand(1));
    e.emit(Inst::kIdCmp, e.operand(0), other);
    e.emit(move_if, e.operand(0), other);
  });
}

void select_absolute(Selector& s, const Node& node) {
  s.add("abs", {s.result(), late(s.in_register(node.input(0)))}, [](Emitter& e) {
    e.mov(e.reg(0), e.reg(1));
    e.neg(e.reg(0));
    e.cmovs(e.reg(0), e.reg(1));
  });
}

void select_bit_count(Selector& s, const Node& node, std::string_view name, InstId id) {
  s.add(name, id, {sized(s.result(), bytes_of(*node.input(0))), s.register_or_memory(node.input(0))});
}

void select_extension(Selector& s, const Node& node, std::string_view name, InstId id, int from_bytes) {
  s.add(name, id, {s.result(), sized(s.register_or_memory(node.input(0)), from_bytes)});
}

}  // namespace

bool select_integer(Selector& s, const Node& node) {
  // clang-format off
  switch (node.op) {
    case Op::Add: select_add(s, node); break;
    case Op::Sub: select_binary(s, node, "sub", Inst::kIdSub); break;
    case Op::Mul: select_multiply(s, node); break;
    case Op::Neg: select_unary(s, node, "neg", Inst::kIdNeg); break;
    case Op::Div: case Op::Rem: select_division(s, node); break;
    case Op::And: select_and(s, node); break;
    case Op::Or: select_binary(s, node, "or", Inst::kIdOr); break;
    case Op::Xor: select_binary(s, node, "xor", Inst::kIdXor); break;
    case Op::Shl: select_shift(s, node, "shl", Inst::kIdShl, Inst::kIdShlx); break;
    case Op::Shr: select_shift(s, node, "sar", Inst::kIdSar, Inst::kIdSarx); break;
    case Op::Ushr: select_shift(s, node, "shr", Inst::kIdShr, Inst::kIdShrx); break;
    case Op::RotateLeft: select_shift(s, node, "rol", Inst::kIdRol, Inst::kIdNone); break;
    case Op::MulHigh: select_multiply_high(s, node); break;
    case Op::Min: select_extreme(s, node, "min", Inst::kIdCmovg); break;
    case Op::Max: select_extreme(s, node, "max", Inst::kIdCmovl); break;
    case Op::Abs: select_absolute(s, node); break;
    case Op::BitCount: select_bit_count(s, node, "popcnt", Inst::kIdPopcnt); break;
    case Op::LeadingZeros: select_bit_count(s, node, "lzcnt", Inst::kIdLzcnt); break;
    case Op::TrailingZeros: select_bit_count(s, node, "tzcnt", Inst::kIdTzcnt); break;
    case Op::ReverseBytes: select_unary(s, node, "bswap", Inst::kIdBswap); break;
    case Op::ToByte: select_extension(s, node, "movsx", Inst::kIdMovsx, 1); break;
    case Op::ToShort: select_extension(s, node, "movsx", Inst::kIdMovsx, 2); break;
    case Op::Reinterpret: select_extension(s, node, "mov", Inst::kIdMov, 8); break;
    case Op::Convert:
      if (node.type == Type::Long) select_extension(s, node, "movsxd", Inst::kIdMovsxd, 4);
      else select_extension(s, node, "mov", Inst::kIdMov, 4);
      break;
    default: return false;
  }
  // clang-format on
  return true;
}

}  // namespace kiln::c1
