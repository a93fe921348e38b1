// Floating-point arithmetic and conversions. AVX gives each operation a separate result register; SSE overwrites the
// first operand. A scalar operation keeps the rest of its target, which would make it wait for that register's last
// writer, so the rest is taken from an input or cleared first.
#include "c1/x64/selector.h"

namespace kiln::c1 {
namespace {

struct Forms {
  InstId pick(Type type) const {
    if (cpu().has_avx) return type == Type::Float ? avx_float : avx_double;
    return type == Type::Float ? sse_float : sse_double;
  }

  std::string_view name;
  InstId sse_float, sse_double, avx_float, avx_double;
};

constexpr Forms kAdd{"fadd", Inst::kIdAddss, Inst::kIdAddsd, Inst::kIdVaddss, Inst::kIdVaddsd};
constexpr Forms kSubtract{"fsub", Inst::kIdSubss, Inst::kIdSubsd, Inst::kIdVsubss, Inst::kIdVsubsd};
constexpr Forms kMultiply{"fmul", Inst::kIdMulss, Inst::kIdMulsd, Inst::kIdVmulss, Inst::kIdVmulsd};
constexpr Forms kDivide{"fdiv", Inst::kIdDivss, Inst::kIdDivsd, Inst::kIdVdivss, Inst::kIdVdivsd};
constexpr Forms kNegate{"fneg", Inst::kIdXorps, Inst::kIdXorps, Inst::kIdVxorps, Inst::kIdVxorps};
constexpr Forms kAbsolute{"fabs", Inst::kIdAndps, Inst::kIdAndps, Inst::kIdVandps, Inst::kIdVandps};
constexpr Forms kRoot{"sqrt", Inst::kIdSqrtss, Inst::kIdSqrtsd, Inst::kIdVsqrtss, Inst::kIdVsqrtsd};
constexpr Forms kFromOtherSize{"convert", Inst::kIdCvtsd2ss, Inst::kIdCvtss2sd, Inst::kIdVcvtsd2ss, Inst::kIdVcvtss2sd};

int bytes_of(const Node& node) { return size_of(lir_type_of(node.type)); }

void add_operation(Selector& s, const Node& node, const Forms& forms, Operand left, Operand right) {
  const InstId id = forms.pick(node.type);
  if (cpu().has_avx) {
    s.add(forms.name, id, {s.result(), left, right});
    return;
  }
  s.add(forms.name, {s.result(), left, right.is_address() || left.use.value == right.use.value ? right : late(right)},
        [id](Emitter& e) {
          e.copy_floating(e.operand(0), e.operand(1), 0);
          e.emit(id, e.operand(0), e.operand(2));
        });
}

void select_binary(Selector& s, const Node& node, const Forms& forms) {
  const Node* left = node.input(0);
  const Node* right = node.input(1);
  if (node.has(kCommutes) && (left->is_constant() || s.can_fold_load(left))) std::swap(left, right);
  const Operand first = s.in_register(left);
  add_operation(s, node, forms, first, s.register_or_memory(right));
}

void select_unary(Selector& s, const Node& node, const Forms& forms) {
  const Operand value = s.in_register(node.input(0));
  add_operation(s, node, forms, value, value);
}

void select_sign_change(Selector& s, const Node& node, const Forms& forms) {
  const auto sign = static_cast<int64_t>(uint64_t{1} << (8 * bytes_of(node) - 1));
  const Operand mask = constant(lir_type_of(node.type), node.is(Op::Neg) ? sign : ~sign);
  add_operation(s, node, forms, s.in_register(node.input(0)), mask);
}

void select_rounding(Selector& s, const Node& node, x86::RoundImm mode) {
  const InstId id = node.type == Type::Float ? Inst::kIdVroundss : Inst::kIdVroundsd;
  s.add("round", {s.result(), s.in_register(node.input(0))},
        [=](Emitter& e) { e.emit(id, e.xmm(0), e.xmm(1), e.xmm(1), Imm(mode | x86::RoundImm::kSuppress)); });
}

void select_fused_multiply_add(Selector& s, const Node& node) {
  const InstId id = node.type == Type::Float ? Inst::kIdVfmadd231ss : Inst::kIdVfmadd231sd;
  const std::array operands{s.result(), s.in_register(node.input(2)), late(s.in_register(node.input(0))),
                            late(s.register_or_memory(node.input(1)))};
  s.add("fma", operands, [id](Emitter& e) {
    e.copy_floating(e.operand(0), e.operand(1), 0);
    e.emit(id, e.operand(0), e.operand(2), e.operand(3));
  });
}

BasicType basic_type_of(Type type) {
  if (is_floating(type)) return type == Type::Float ? BasicType::Float : BasicType::Double;
  return type == Type::Int ? BasicType::Int : BasicType::Long;
}

void select_conversion(Selector& s, const Node& node) {
  const Type from = node.input(0)->type, to = node.type;
  if (is_floating(from) && is_floating(to)) return select_unary(s, node, kFromOtherSize);
  if (is_floating(from)) {
    s.add("truncate", {s.result(), s.in_register(node.input(0))},
          [=](Emitter& e) { e.truncate(e.wide(0), basic_type_of(to), e.xmm(1), basic_type_of(from)); });
    return;
  }
  s.add("convert", {s.result(), s.register_or_memory(node.input(0))}, [to](Emitter& e) {
    e.xorps(e.xmm(0), e.xmm(0));
    e.emit(to == Type::Float ? Inst::kIdCvtsi2ss : Inst::kIdCvtsi2sd, e.xmm(0), e.operand(1));
  });
}

void select_reinterpretation(Selector& s, const Node& node) {
  s.add("reinterpret", bytes_of(node) == 4 ? Inst::kIdMovd : Inst::kIdMovq, {s.result(), s.in_register(node.input(0))});
}

}  // namespace

bool select_floating(Selector& s, const Node& node) {
  if (!is_floating(node.type) && !is_floating(node.input(0)->type)) return false;
  // clang-format off
  switch (node.op) {
    case Op::Add: select_binary(s, node, kAdd); break;
    case Op::Sub: select_binary(s, node, kSubtract); break;
    case Op::Mul: select_binary(s, node, kMultiply); break;
    case Op::Div: select_binary(s, node, kDivide); break;
    case Op::Neg: select_sign_change(s, node, kNegate); break;
    case Op::Abs: select_sign_change(s, node, kAbsolute); break;
    case Op::Sqrt: select_unary(s, node, kRoot); break;
    case Op::Floor: select_rounding(s, node, x86::RoundImm::kDown); break;
    case Op::Ceil: select_rounding(s, node, x86::RoundImm::kUp); break;
    case Op::Rint: select_rounding(s, node, x86::RoundImm::kNearest); break;
    case Op::Fma: select_fused_multiply_add(s, node); break;
    case Op::Convert: select_conversion(s, node); break;
    case Op::Reinterpret: select_reinterpretation(s, node); break;
    default: return false;
  }
  // clang-format on
  return true;
}

}  // namespace kiln::c1
