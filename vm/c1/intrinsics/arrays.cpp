// Index checks, and the loops over arrays that strings and System.arraycopy() are made of.
#include "c1/intrinsics/array_routines.h"
#include "c1/intrinsics/intrinsics.h"

namespace kiln::c1 {

namespace {

CodeAddress routine_for(Intrinsic intrinsic) {
  // clang-format off
  switch (intrinsic) {
    case Intrinsic::EqualBytes: return address_of(routines::equal_bytes);
    case Intrinsic::CompareLatin1: return address_of(routines::compare_latin1);
    case Intrinsic::IndexOfByte: return address_of(routines::index_of_byte);
    case Intrinsic::IndexOfBytes: return address_of(routines::index_of_bytes);
    case Intrinsic::HasNegatives: return address_of(routines::has_negatives);
    case Intrinsic::Inflate: return address_of(routines::inflate);
    case Intrinsic::Compress: return address_of(routines::compress);
    default: return address_of(routines::copy_array);
  }
  // clang-format on
}

// The library checks these indexes itself.
Node* access_character(Parser& parser, Values arguments) {
  Place place = place_of_element(BasicType::Char);
  place.region = Region::Anywhere;
  parser.check_not_null(arguments[0]);
  if (arguments.size() == 2) return parser.builder.load(Type::Int, arguments[0], arguments[1], place);
  parser.store(arguments[0], arguments[1], place, arguments[2]);
  return nullptr;
}

}  // namespace

Translation translate_array_intrinsic(Parser& parser, Method& callee, Values arguments) {
  Builder& builder = parser.builder;
  if (callee.intrinsic == Intrinsic::AccessCharacter) return access_character(parser, arguments);
  if (callee.intrinsic == Intrinsic::CheckIndex) {
    if (!parser.may_guess(TrapReason::RangeCheck)) return std::nullopt;
    parser.guard({Condition::GreaterOrEqual, arguments[1], builder.zero(arguments[1]->type)}, TrapReason::RangeCheck);
    parser.guard({Condition::Below, arguments[0], arguments[1]}, TrapReason::RangeCheck);
    return callee.result == BasicType::Void ? nullptr : arguments[0];
  }
  if (!parser.may_guess(TrapReason::Intrinsic)) return std::nullopt;
  Node* call = parser.graph.new_node(Op::CallLeaf, Type::Int, arguments);
  call->function = routine_for(callee.intrinsic);
  builder.add(call);
  parser.guard({Condition::NotEqual, call, parser.graph.int_constant(routines::kRefused)}, TrapReason::Intrinsic);
  return callee.result == BasicType::Void ? nullptr : call;
}

}  // namespace kiln::c1
