// Methods of Math, Integer, Long, Float and Double that are one operation, or one call of the C library.
#include "c1/intrinsics/intrinsics.h"
#include "c1/lir/back_end.h"
#include "model/elementary.h"

namespace kiln::c1 {

namespace {

constexpr std::pair<Intrinsic, Op> kOperationOf[] = {
    {Intrinsic::Abs, Op::Abs},
    {Intrinsic::Min, Op::Min},
    {Intrinsic::Max, Op::Max},
    {Intrinsic::Sqrt, Op::Sqrt},
    {Intrinsic::Floor, Op::Floor},
    {Intrinsic::Ceil, Op::Ceil},
    {Intrinsic::Rint, Op::Rint},
    {Intrinsic::Fma, Op::Fma},
    {Intrinsic::MultiplyHigh, Op::MulHigh},
    {Intrinsic::BitCount, Op::BitCount},
    {Intrinsic::LeadingZeros, Op::LeadingZeros},
    {Intrinsic::TrailingZeros, Op::TrailingZeros},
    {Intrinsic::ReverseBytes, Op::ReverseBytes},
    {Intrinsic::RawBits, Op::Reinterpret},
};

// Where neither is less, they are equal or one is NaN. Then their bits decide, as the two zeros differ.
Node* choose_floating(Builder& builder, Op op, Node* first, Node* second) {
  const Condition wins = op == Op::Min ? Condition::Less : Condition::Greater;
  const Type bits_type = bits_type_of(first->type);
  Join chosen(builder);
  chosen.add(builder.fork({wins, first, second}, 0.5F), first);
  chosen.add(builder.fork({wins, second, first}, 0.9F), second);
  chosen.add(builder.fork({Condition::NotEqual, first, first}, kRare), first);
  chosen.add(builder.fork({Condition::NotEqual, second, second}, kRare), second);
  Node* bits = builder.binary(op == Op::Min ? Op::Or : Op::And, builder.reinterpret(first, bits_type),
                              builder.reinterpret(second, bits_type));
  return chosen.finish(builder.reinterpret(bits, first->type));
}

// With a positive divisor, only a negative remainder needs mending, and a power of two needs no division.
Translation divide_downwards(Builder& builder, Intrinsic intrinsic, Node* dividend, Node* divisor) {
  if (builder.range_of(divisor).low <= 0) return std::nullopt;
  const bool wants_remainder = intrinsic == Intrinsic::FloorMod;
  if (divisor->is_constant() && std::has_single_bit<uint64_t>(divisor->bits)) {
    return wants_remainder ? builder.binary(Op::And, dividend, divisor->bits - 1)
                           : builder.binary(Op::Shr, dividend, std::countr_zero<uint64_t>(divisor->bits));
  }
  Node* remainder = builder.binary(Op::Rem, dividend, divisor);
  Node* sign = builder.binary(Op::Shr, remainder, -1);
  return wants_remainder ? builder.binary(Op::Add, remainder, builder.binary(Op::And, sign, divisor))
                         : builder.binary(Op::Add, builder.binary(Op::Div, dividend, divisor), sign);
}

Node* call_elementary(Parser& parser, Intrinsic intrinsic, Values arguments) {
  if (intrinsic == Intrinsic::Pow) {
    if (arguments[1]->is_constant(static_cast<int64_t>(to_slot(2.0))))
      return parser.builder.binary(Op::Mul, arguments[0], arguments[0]);
    return parser.call_leaf(Op::CallPure, Type::Double, address_of(elementary::pow), {arguments[0], arguments[1]});
  }
  constexpr std::array kFunctions{elementary::sin, elementary::cos, elementary::tan,
                                  elementary::exp, elementary::log, elementary::log10};
  const auto function = kFunctions[static_cast<size_t>(intrinsic) - static_cast<size_t>(Intrinsic::Sin)];
  return parser.call_leaf(Op::CallPure, Type::Double, address_of(function), {arguments[0]});
}

}  // namespace

Translation translate_number_intrinsic(Parser& parser, Method& callee, Values arguments) {
  if (callee.intrinsic >= Intrinsic::Sin) return call_elementary(parser, callee.intrinsic, arguments);
  if (callee.intrinsic == Intrinsic::Compare) return parser.builder.order_of(arguments[0], arguments[1]);
  if (callee.intrinsic >= Intrinsic::FloorMod)
    return divide_downwards(parser.builder, callee.intrinsic, arguments[0], arguments[1]);
  const Op op = std::ranges::find(kOperationOf, callee.intrinsic, &std::pair<Intrinsic, Op>::first)->second;
  const Type type = type_of(callee.result);
  if (is_floating(type) && (op == Op::Min || op == Op::Max)) {
    return choose_floating(parser.builder, op, arguments[0], arguments[1]);
  }
  if (!is_supported(op)) return std::nullopt;
  return parser.builder.add(parser.graph.new_node(op, type, arguments));
}

}  // namespace kiln::c1
