// Constant folding and algebraic identities. Each rule is exact for every input, overflow and NaN included.
#include <cmath>
#include <limits>

#include "c1/simplify/simplifier.h"

namespace kiln::c1 {

namespace {

template <typename Signed>
std::optional<Signed> evaluate_integers(Op op, Signed left, Signed right) {
  using Unsigned = std::make_unsigned_t<Signed>;
  const auto first = static_cast<Unsigned>(left);
  const auto second = static_cast<Unsigned>(right);
  const int shift = static_cast<int>(second % std::numeric_limits<Unsigned>::digits);
  // clang-format off
  switch (op) {
    case Op::Add: return first + second;
    case Op::Sub: return first - second;
    case Op::Mul: return first * second;
    case Op::Neg: return -first;
    case Op::Div: return right == 0 ? std::optional<Signed>() : right == -1 ? static_cast<Signed>(-first) : left / right;
    case Op::Rem: return right == 0 ? std::optional<Signed>() : right == -1 ? 0 : left % right;
    case Op::And: return left & right;
    case Op::Or: return left | right;
    case Op::Xor: return left ^ right;
    case Op::Shl: return first << shift;
    case Op::Shr: return left >> shift;
    case Op::Ushr: return first >> shift;
    case Op::RotateLeft: return std::rotl(first, shift);
    case Op::Min: return std::min(left, right);
    case Op::Max: return std::max(left, right);
    case Op::Abs: return left < 0 ? -first : first;
    case Op::BitCount: return std::popcount(first);
    case Op::LeadingZeros: return std::countl_zero(first);
    case Op::TrailingZeros: return std::countr_zero(first);
    case Op::ToByte: return static_cast<int8_t>(left);
    case Op::ToShort: return static_cast<int16_t>(left);
    default: return std::nullopt;
  }
  // clang-format on
}

template <typename Floating>
std::optional<Slot> evaluate_floats(Op op, Floating left, Floating right) {
  // clang-format off
  switch (op) {
    case Op::Add: return to_slot(left + right);
    case Op::Sub: return to_slot(left - right);
    case Op::Mul: return to_slot(left * right);
    case Op::Div: return to_slot(left / right);
    case Op::Neg: return to_slot(-left);
    case Op::Abs: return to_slot(std::abs(left));
    case Op::Sqrt: return left >= 0 ? std::optional(to_slot(std::sqrt(left))) : std::nullopt;
    default: return std::nullopt;
  }
  // clang-format on
}

// JLS 5.1.3
template <typename Integer, typename From>
Integer saturate(From value) {
  if constexpr (std::is_floating_point_v<From>) {
    using Limits = std::numeric_limits<Integer>;
    if (std::isnan(value)) return 0;
    if (value <= static_cast<From>(Limits::min())) return Limits::min();
    if (value >= static_cast<From>(Limits::max())) return Limits::max();
  }
  return static_cast<Integer>(value);
}

Slot convert_to(Type type, auto value) {
  if (type == Type::Int) return to_slot(saturate<int32_t>(value));
  if (type == Type::Long) return to_slot(saturate<int64_t>(value));
  return type == Type::Float ? to_slot(static_cast<float>(value)) : to_slot(static_cast<double>(value));
}

template <typename T>
std::optional<Slot> evaluate_as(const Node* node) {
  const T left = from_slot<T>(node->input(0)->bits);
  const T right = from_slot<T>(node->inputs.back()->bits);
  if (node->is(Op::Convert)) return convert_to(node->type, left);
  if (node->is(Op::Reinterpret)) return to_slot(left);
  if constexpr (std::is_floating_point_v<T>) {
    return evaluate_floats(node->op, left, right);
  } else {
    return evaluate_integers(node->op, left, right);
  }
}

Node* evaluate(Graph& graph, const Node* node) {
  const Type type = node->input(0)->type;
  std::optional<Slot> bits;
  if (type == Type::Int) bits = evaluate_as<int32_t>(node);
  if (type == Type::Long) bits = evaluate_as<int64_t>(node);
  if (type == Type::Float) bits = evaluate_as<float>(node);
  if (type == Type::Double) bits = evaluate_as<double>(node);
  return bits ? graph.constant_from_slot(node->type, *bits) : nullptr;
}

bool is_power_of_two(int64_t value) { return value > 0 && std::has_single_bit(static_cast<uint64_t>(value)); }

int log2_of(int64_t power) { return std::countr_zero(static_cast<uint64_t>(power)); }

// x << n | x >>> -n
Node* fold_rotation(Simplifier& simplifier, const Node* up, const Node* down) {
  if (!up->is(Op::Shl) || !down->is(Op::Ushr) || up->input(0) != down->input(0)) return nullptr;
  const auto is_opposite = [&](const Node* first, const Node* second) {
    if (first->is_constant() && second->is_constant()) return (first->bits + second->bits) % width_of(up->type) == 0;
    return (first->is(Op::Neg) || (first->is(Op::Sub) && first->input(0)->is_constant(width_of(up->type)))) &&
           first->inputs.back() == second;
  };
  if (!is_opposite(up->input(1), down->input(1)) && !is_opposite(down->input(1), up->input(1))) return nullptr;
  return simplifier.binary(Op::RotateLeft, up->input(0), up->input(1));
}

Node* fold_with_constant(Simplifier& simplifier, Node* node, Node* left, int64_t right) {
  const bool is_associative = node->has(kCommutes) && !node->is(Op::MulHigh);
  if (is_associative && left->is(node->op) && left->input(1)->is_constant()) {
    return simplifier.binary(node->op, left->input(0), simplifier.binary(node->op, left->input(1), node->input(1)));
  }
  const auto is_natural = [&] { return simplifier.range_of(left).low >= 0; };
  switch (node->op) {
    case Op::Sub:
      return simplifier.binary(Op::Add, left, static_cast<int64_t>(-static_cast<uint64_t>(right)));
    case Op::Add:
    case Op::Or:
    case Op::Xor:
      return right == 0 ? left : nullptr;
    case Op::Mul:
      if (right == 0) return node->input(1);
      return is_power_of_two(right) ? simplifier.binary(Op::Shl, left, log2_of(right)) : nullptr;
    case Op::Div:
      if (right == -1) return simplifier.emit(Op::Neg, node->type, {left});
      if (right == 1) return left;
      return is_power_of_two(right) && is_natural() ? simplifier.binary(Op::Shr, left, log2_of(right)) : nullptr;
    case Op::Rem:
      if (right == 1 || right == -1) return simplifier.zero(node->type);
      return is_power_of_two(right) && is_natural() ? simplifier.binary(Op::And, left, right - 1) : nullptr;
    case Op::And:
      if (right == 0) return node->input(1);
      if (right == -1) return left;
      return right < INT64_MAX && is_power_of_two(right + 1) && simplifier.range_of(left).lies_in({0, right}) ? left
                                                                                                              : nullptr;
    case Op::Shl:
    case Op::Shr:
    case Op::Ushr:
    case Op::RotateLeft:
      node->inputs[1] = simplifier.graph.int_constant(static_cast<int32_t>(right & (width_of(node->type) - 1)));
      return node->input(1)->is_constant(0) ? left : nullptr;
    default:
      return nullptr;
  }
}

Node* fold_integers(Simplifier& simplifier, Node* node) {
  Node* left = node->input(0);
  Node* right = node->input(1);
  if (right->is_constant()) {
    if (Node* simpler = fold_with_constant(simplifier, node, left, right->bits)) return simpler;
  }
  switch (node->op) {
    case Op::Sub:
      if (left == right) return simplifier.zero(node->type);
      if (left->is_constant(0)) return simplifier.emit(Op::Neg, node->type, {right});
      if (left->is(Op::Add) && left->input(0) == right) return left->input(1);
      return left->is(Op::Add) && left->input(1) == right ? left->input(0) : nullptr;
    case Op::Or:
      if (Node* rotation = fold_rotation(simplifier, left, right)) return rotation;
      return fold_rotation(simplifier, right, left);
    case Op::Shl:
    case Op::Shr:
    case Op::Ushr:  // the CPU masks the distance itself
      if (!right->is(Op::And) || !right->input(1)->is_constant(width_of(node->type) - 1)) return nullptr;
      return simplifier.binary(node->op, left, right->input(0));
    case Op::Min:
    case Op::Max:
      if (simplifier.decide({Condition::LessOrEqual, left, right}) == true) return node->is(Op::Min) ? left : right;
      if (simplifier.decide({Condition::GreaterOrEqual, left, right}) == true) return node->is(Op::Min) ? right : left;
      return nullptr;
    default:
      return nullptr;
  }
}

// Dividing by a power of two is multiplying by its reciprocal, which is exact.
Node* fold_float_division(Simplifier& simplifier, const Node* node) {
  const Node* divisor = node->input(1);
  if (!divisor->is_constant()) return nullptr;
  const double value = node->type == Type::Float ? from_slot<float>(divisor->bits) : from_slot<double>(divisor->bits);
  int exponent = 0;
  if (std::frexp(value, &exponent) != 0.5 || std::abs(exponent) > 100) return nullptr;
  const auto reciprocal = static_cast<int64_t>(convert_to(node->type, 1 / value));
  return simplifier.binary(Op::Mul, node->input(0), simplifier.graph.constant(node->type, reciprocal));
}

Node* fold_unary(Simplifier& simplifier, const Node* node) {
  Node* input = node->input(0);
  switch (node->op) {
    case Op::Convert:
      if (input->type == node->type) return input;
      if (node->type != Type::Int || input->type != Type::Long) return nullptr;
      return input->is(Op::Convert) && input->input(0)->type == Type::Int ? input->input(0) : nullptr;
    case Op::ToByte:
      return simplifier.range_of(input).lies_in(Range::of(BasicType::Byte)) ? input : nullptr;
    case Op::ToShort:
      return simplifier.range_of(input).lies_in(Range::of(BasicType::Short)) ? input : nullptr;
    case Op::Abs:
      return is_integral(node->type) && simplifier.range_of(input).low >= 0 ? input : nullptr;
    case Op::Neg:
    case Op::Reinterpret:
    case Op::ReverseBytes:
      return input->is(node->op) && input->input(0)->type == node->type ? input->input(0) : nullptr;
    default:
      return nullptr;
  }
}

Node* fold_select(Simplifier& simplifier, const Node* node) {
  if (node->input(2) == node->input(3)) return node->input(2);
  const std::optional<bool> holds = simplifier.decide(Test::of(node));
  return holds ? node->input(*holds ? 2 : 3) : nullptr;
}

}  // namespace

Node* fold_arithmetic(Simplifier& simplifier, Node* node) {
  if (node->is(Op::Select)) return fold_select(simplifier, node);
  if (node->inputs.empty() || node->inputs.size() > 2) return nullptr;
  if (node->input(0)->is_constant() && node->inputs.back()->is_constant()) return evaluate(simplifier.graph, node);
  if (node->inputs.size() == 1) return fold_unary(simplifier, node);
  if (node->has(kCommutes) && node->input(0)->is_constant()) std::swap(node->inputs[0], node->inputs[1]);
  if (is_integral(node->type)) return fold_integers(simplifier, node);
  if (node->is(Op::Mul) && node->input(1)->is_constant(static_cast<int64_t>(convert_to(node->type, 1))))
    return node->input(0);
  return node->is(Op::Div) ? fold_float_division(simplifier, node) : nullptr;
}

}  // namespace kiln::c1
