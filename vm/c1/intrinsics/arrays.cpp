// Index checks, and the loops over arrays that strings, BigInteger and System.arraycopy() are made of.
#include "c1/intrinsics/array_routines.h"
#include "c1/intrinsics/intrinsics.h"
#include "runtime/loading/class_loading.h"

namespace kiln::c1 {

namespace {

constexpr int64_t kLongestUnrolledCopy = 8;

CodeAddress routine_for(Intrinsic intrinsic) {
  // clang-format off
  switch (intrinsic) {
    case Intrinsic::IndexOfCharacter: return address_of(routines::index_of_character);
    case Intrinsic::Mismatch: return address_of(routines::find_mismatch);
    case Intrinsic::IndexOfByte: return address_of(routines::index_of_byte);
    case Intrinsic::IndexOfBytes: return address_of(routines::index_of_bytes);
    case Intrinsic::HasNegatives: return address_of(routines::has_negatives);
    case Intrinsic::Inflate: return address_of(routines::inflate);
    case Intrinsic::Compress: return address_of(routines::compress);
    case Intrinsic::MultiplyDigits: return address_of(routines::multiply_digits);
    case Intrinsic::SquareDigits: return address_of(routines::square_digits);
    case Intrinsic::MultiplyModulo: return address_of(routines::multiply_modulo);
    case Intrinsic::SquareModulo: return address_of(routines::square_modulo);
    default: return address_of(routines::copy_array);
  }
  // clang-format on
}

Node* call_routine(Parser& parser, Intrinsic intrinsic, Values arguments) {
  Node* call = parser.graph.new_node(Op::CallLeaf, Type::Int, arguments);
  call->function = routine_for(intrinsic);
  parser.builder.add(call);
  parser.guard({Condition::NotEqual, call, parser.graph.int_constant(routines::kRefused)}, TrapReason::Intrinsic);
  return call;
}

// The library checks these indexes itself.
Node* access_character(Parser& parser, Values arguments) {
  Place place = place_of_element(BasicType::Char);
  place.region = Region::Raw;
  parser.check_not_null(arguments[0]);
  if (arguments.size() == 2) return parser.builder.load(Type::Int, arguments[0], arguments[1], place);
  parser.store(arguments[0], arguments[1], place, arguments[2]);
  return nullptr;
}

Node* equal_bytes(Builder& builder, Node* first, Node* second) {
  Node* length = builder.length_of(first);
  Join answer(builder);
  answer.add(builder.fork({Condition::NotEqual, builder.length_of(second), length}, 0.3F), builder.zero(Type::Int));
  Node* index = builder.emit(Op::FirstDifference, Type::Int, {first, second, length});
  return answer.finish(builder.truth_of({Condition::GreaterOrEqual, index, length}));
}

// The difference of the first characters that differ, or else of the lengths. A character has 2^shift bytes.
Node* compare_texts(Builder& builder, Node* first, Node* second, int shift) {
  Node* common = builder.binary(Op::Min, builder.length_of(first), builder.length_of(second));
  Node* index = builder.emit(Op::FirstDifference, Type::Int, {first, second, common});
  const Path differing = builder.fork({Condition::Below, index, common}, 0.8F);
  const auto subtract = [&](const auto& measure) { return builder.binary(Op::Sub, measure(first), measure(second)); };
  Join answer(builder);
  Node* by_length = subtract([&](Node* text) { return builder.binary(Op::Shr, builder.length_of(text), shift); });
  answer.add(builder.suspend(), by_length);
  builder.resume(differing);
  Place place = place_of_element(shift == 0 ? BasicType::Boolean : BasicType::Char);
  place.region = Region::Anywhere;
  Node* position = builder.binary(Op::Shr, index, shift);
  return answer.finish(subtract([&](Node* text) { return builder.load(Type::Int, text, position, place); }));
}

Node* compare_strings(Parser& parser, Intrinsic intrinsic, Node* first, Node* second) {
  for (Node* text : {first, second})
    parser.guard({Condition::NotEqual, text, parser.builder.zero(Type::Reference)}, TrapReason::Intrinsic);
  if (intrinsic == Intrinsic::EqualBytes) return equal_bytes(parser.builder, first, second);
  return compare_texts(parser.builder, first, second, intrinsic == Intrinsic::CompareLatin1 ? 0 : 1);
}

Translation check_index(Parser& parser, Node* index, Node* length) {
  if (!parser.may_guess(TrapReason::RangeCheck)) return std::nullopt;
  parser.guard({Condition::GreaterOrEqual, length, parser.builder.zero(length->type)}, TrapReason::RangeCheck);
  parser.guard({Condition::Below, index, length}, TrapReason::RangeCheck);
  return index;
}

// The library makes the array for a product if it is given none that is long enough.
Node* multiply_digits(Parser& parser, Values arguments) {
  Builder& builder = parser.builder;
  Node* count = builder.binary(Op::Add, arguments[1], arguments[3]);
  Join lacking(builder);
  Join ready(builder);
  lacking.add(builder.fork({Condition::Equal, arguments[4], builder.zero(Type::Reference)}, 0.9F));
  ready.add(builder.fork({Condition::GreaterOrEqual, builder.length_of(arguments[4]), count}, 0.5F), arguments[4]);
  lacking.finish();
  Node* product =
      ready.finish(parser.new_array(parser.graph.class_constant(primitive_array_class(BasicType::Int)), count));
  call_routine(parser, Intrinsic::MultiplyDigits,
               std::array{arguments[0], arguments[1], arguments[2], arguments[3], product});
  return product;
}

// A short copy as loads and stores, which fold if they read a constant and leave the arrays to escape analysis.
bool try_unrolled_copy(Parser& parser, Values arguments) {
  Builder& builder = parser.builder;
  const Class* from = builder.stamp_of(arguments[0]).klass;
  const Stamp to = builder.stamp_of(arguments[2]);
  const Node* length = arguments[4];
  if (builder.level() != Level::Optimized || !length->is_constant() ||
      static_cast<uint64_t>(length->bits) > kLongestUnrolledCopy || from == nullptr || !to.is_exact ||
      !to.klass->is_array() || !from->is_subtype_of(*to.klass)) {
    return false;
  }
  for (const size_t side : {0, 2}) {
    parser.guard({Condition::NotEqual, arguments[side], builder.zero(Type::Reference)}, TrapReason::Intrinsic);
    Node* last_start = builder.binary(Op::Sub, builder.length_of(arguments[side]), length->bits);
    parser.guard({Condition::GreaterOrEqual, arguments[side + 1], builder.zero(Type::Int)}, TrapReason::Intrinsic);
    parser.guard({Condition::LessOrEqual, arguments[side + 1], last_start}, TrapReason::Intrinsic);
  }
  const BasicType element = to.klass->component->type;
  const Place place = place_of_element(element == BasicType::Boolean ? BasicType::Byte : element);
  std::array<Node*, kLongestUnrolledCopy> values{};
  for (int64_t index = 0; index < length->bits; ++index) {
    values[index] = builder.load(type_of(element), arguments[0], builder.binary(Op::Add, arguments[1], index), place);
  }
  for (int64_t index = 0; index < length->bits; ++index)
    parser.store(arguments[2], builder.binary(Op::Add, arguments[3], index), place, values[index]);
  return true;
}

}  // namespace

void copy_elements(Parser& parser, Values arguments) {
  if (!try_unrolled_copy(parser, arguments)) call_routine(parser, Intrinsic::CopyArray, arguments);
}

Translation translate_array_intrinsic(Parser& parser, Method& callee, Values arguments) {
  if (callee.intrinsic == Intrinsic::AccessCharacter) return access_character(parser, arguments);
  if (callee.intrinsic == Intrinsic::CheckIndex) return check_index(parser, arguments[0], arguments[1]);
  if (!parser.may_guess(TrapReason::Intrinsic)) return std::nullopt;
  if (callee.intrinsic >= Intrinsic::EqualBytes && callee.intrinsic <= Intrinsic::CompareUtf16)
    return compare_strings(parser, callee.intrinsic, arguments[0], arguments[1]);
  if (callee.intrinsic == Intrinsic::MultiplyDigits) return multiply_digits(parser, arguments);
  if (callee.intrinsic == Intrinsic::CopyArray) {
    copy_elements(parser, arguments);
    return nullptr;
  }
  Node* result = call_routine(parser, callee.intrinsic, arguments);
  if (callee.result != BasicType::Reference) return result;
  return callee.intrinsic == Intrinsic::SquareDigits ? arguments[2] : arguments.back();
}

}  // namespace kiln::c1
