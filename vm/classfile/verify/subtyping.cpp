#include "classfile/verify/subtyping.h"

#include <unordered_set>

namespace kiln::classfile {
namespace {

constexpr size_t kStepsPerQuestion = 16;

Result<Symbol> superclass(Verification& verification, Symbol name) {
  KILN_TRY(verification.spend(kStepsPerQuestion));
  return verification.hierarchy.superclass(name);
}

Result<bool> is_interface(Verification& verification, Symbol name) {
  KILN_TRY(verification.spend(kStepsPerQuestion));
  return verification.hierarchy.is_interface(name);
}

Result<bool> extends(Verification& verification, Symbol name, Symbol ancestor) {
  do {
    name = KILN_TRY(superclass(verification, name));
  } while (name && name != ancestor);
  return name == ancestor;
}

bool is_interface_of_arrays(Symbol name) { return name == "java/lang/Cloneable" || name == "java/io/Serializable"; }

// Type inference sees int[] as an Object, and int[][] as an Object[].
Type without_primitives(const Verification& verification, Type type) {
  return type.has_primitive_base() ? verification.object.with_dimensions(type.dimensions - 1) : type;
}

Result<Symbol> common_superclass(Verification& verification, Symbol first, Symbol second) {
  std::unordered_set<Symbol> above_first;
  for (; first; first = KILN_TRY(superclass(verification, first))) above_first.insert(first);
  while (second && !above_first.contains(second)) second = KILN_TRY(superclass(verification, second));
  return second ? second : verification.object.name();
}

}  // namespace

Result<bool> is_assignable(Verification& verification, Type from, Type to) {
  if (from == to || to.is(Type::Kind::Top)) return true;
  if (!to.is(Type::Kind::Reference) || !from.is_object()) return false;
  if (from.is(Type::Kind::Null)) return true;
  if (verification.infers()) from = without_primitives(verification, from);
  if (to.has_primitive_base() || from.dimensions < to.dimensions) return false;

  // Take the dimensions that they share away from both. That leaves a class in `to`.
  const bool array_is_left = from.dimensions > to.dimensions;
  if (!array_is_left && from.has_primitive_base()) return false;
  if (to.name() == verification.object.name()) return true;
  if (array_is_left && verification.infers()) return is_interface_of_arrays(to.name());
  if (KILN_TRY(is_interface(verification, to.name()))) return !array_is_left || is_interface_of_arrays(to.name());
  return !array_is_left && KILN_TRY(extends(verification, from.name(), to.name()));
}

Result<Type> common_supertype(Verification& verification, Type first, Type second) {
  if (first == second) return first;
  if (!first.is_object() || !second.is_object()) return Type{};
  if (first.is(Type::Kind::Null)) return second;
  if (second.is(Type::Kind::Null)) return first;
  first = without_primitives(verification, first);
  second = without_primitives(verification, second);
  if (first.dimensions > second.dimensions) std::swap(first, second);
  const Type objects = verification.object.with_dimensions(first.dimensions);
  if (first.dimensions < second.dimensions) return is_interface_of_arrays(first.name()) ? first : objects;
  if (first == objects || second == objects || KILN_TRY(is_interface(verification, first.name()))) return objects;
  const Symbol common = KILN_TRY(common_superclass(verification, first.name(), second.name()));
  return Type::of_class(common).with_dimensions(first.dimensions);
}

Result<bool> is_inherited(Verification& verification, Type ancestor) {
  if (ancestor.is_array() || ancestor == verification.this_class) return false;
  return extends(verification, verification.this_class.name(), ancestor.name());
}

}  // namespace kiln::classfile
