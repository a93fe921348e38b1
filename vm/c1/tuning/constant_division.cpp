// Replaces division by a constant with a multiplication by its reciprocal, in fixed point (Granlund and Montgomery,
// "Division by Invariant Integers using Multiplication", 1994, section 5).
//
// For N-bit operands and 2^(l-1) < d <= 2^l, let m = floor(2^(N-1+l) / d) + 1. Then x / d is floor(x * m / 2^(N-1+l)),
// plus 1 if x is negative, as Java rounds towards zero.
#include <algorithm>

#include "c1/simplify/simplifier.h"
#include "c1/tuning/tuning.h"

namespace kiln::c1 {
namespace {

bool divides_by_constant(const Node* node) {
  if ((!node->is(Op::Div) && !node->is(Op::Rem)) || !is_integral(node->type)) return false;
  const Node* divisor = node->input(1);
  return divisor->is_constant() && divisor->bits != Range::of(node->type).low && std::abs(divisor->bits) > 1;
}

// A shift rounds down, so a negative dividend first gets d - 1 added.
Node* divide_by_power_of_two(Simplifier& code, Node* dividend, int exponent) {
  const int width = width_of(dividend->type);
  Node* sign = exponent == 1 ? dividend : code.binary(Op::Shr, dividend, width - 1);
  return code.binary(Op::Shr, code.binary(Op::Add, dividend, code.binary(Op::Ushr, sign, width - exponent)), exponent);
}

Node* multiply_by_reciprocal(Simplifier& code, Node* dividend, uint64_t divisor) {
  const int width = width_of(dividend->type);
  int shift = width - 1 + std::bit_width(divisor - 1);
  const auto reciprocal = [&](int bits) { return static_cast<uint64_t>((__uint128_t{1} << bits) / divisor + 1); };
  // One bit fewer will do if its error stays small enough, and then the factor is a positive signed number.
  if (__uint128_t{reciprocal(shift - 1)} * divisor - (__uint128_t{1} << (shift - 1)) <= __uint128_t{1}
                                                                                            << (shift - width))
    --shift;
  const auto factor = static_cast<int64_t>(reciprocal(shift));
  if (width == 32) {
    Node* product = code.binary(Op::Mul, code.convert(dividend, Type::Long), factor);
    return code.convert(code.binary(Op::Shr, product, shift), Type::Int);
  }
  Node* high = code.binary(Op::MulHigh, dividend, factor);
  return code.binary(Op::Shr, factor < 0 ? code.binary(Op::Add, high, dividend) : high, shift - width);
}

Node* divide(Simplifier& code, Node* dividend, uint64_t divisor) {
  if (std::has_single_bit(divisor)) return divide_by_power_of_two(code, dividend, std::countr_zero(divisor));
  Node* floor = multiply_by_reciprocal(code, dividend, divisor);
  if (code.range_of(dividend).low >= 0) return floor;
  return code.binary(Op::Sub, floor, code.binary(Op::Shr, dividend, width_of(dividend->type) - 1));
}

Node* expand(Simplifier& code, const Node* node) {
  code.method = node->method;
  code.bci = node->bci;
  Node* dividend = resolve(node->input(0));
  const int64_t divisor = node->input(1)->bits;
  Node* quotient = divide(code, dividend, std::abs(divisor));
  if (node->is(Op::Rem)) return code.binary(Op::Sub, dividend, code.binary(Op::Mul, quotient, std::abs(divisor)));
  return divisor < 0 ? code.emit(Op::Neg, node->type, {quotient}) : quotient;
}

}  // namespace

void divide_by_constants(Graph& graph) {
  std::optional<Simplifier> code;
  for (Block* block : graph.blocks) {
    if (std::ranges::none_of(block->nodes, divides_by_constant)) continue;
    if (!code) code.emplace(graph);
    code->block = block;
    for (Node* node : std::exchange(block->nodes, List<Node*>(&graph.arena))) {
      if (divides_by_constant(node)) node->replacement = expand(*code, node);
      block->append(node);
    }
  }
  if (code) graph.apply_replacements();
}

}  // namespace kiln::c1
