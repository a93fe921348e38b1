#include "classfile/verify/type.h"

#include <array>

#include "base/text.h"
#include "classfile/descriptor.h"

namespace kiln::classfile {

Type Type::of(BasicType primitive) {
  if (primitive == BasicType::Float) return {Kind::Float};
  if (primitive == BasicType::Long) return {Kind::Long};
  return {primitive == BasicType::Double ? Kind::Double : Kind::Int};
}

Type Type::of_descriptor(std::string_view descriptor, Arena& names) {
  const auto dimensions = static_cast<uint8_t>(descriptor.find_first_not_of('['));
  const BasicType base = basic_type_of(descriptor[dimensions]);
  if (base != BasicType::Reference) return dimensions == 0 ? of(base) : Type{Kind::Reference, dimensions, base};
  const Symbol name = Symbol::intern(descriptor.substr(dimensions + 1, descriptor.size() - dimensions - 2), names);
  return {Kind::Reference, dimensions, base, name.id()};
}

Type Type::component() const {
  return dimensions == 1 && has_primitive_base() ? of(base) : with_dimensions(dimensions - 1);
}

void Frame::set_local(size_t index, Type type) {
  const size_t end = index + (type.is_wide() ? 2 : 1);
  if (locals.size() < end) locals.resize(end);
  if (index > 0 && locals[index - 1].is_wide()) locals[index - 1] = {};
  locals[index] = type;
  if (type.is_wide()) locals[index + 1] = {Type::Kind::SecondHalf};
}

void append_value(std::vector<Type>& slots, Type type) {
  slots.push_back(type);
  if (type.is_wide()) slots.push_back({Type::Kind::SecondHalf});
}

std::string to_text(Type type) {
  constexpr std::array kNames{
      "top", "int", "float", "long", "double", "-", "returnAddress", "null", "", "uninitializedThis", "uninitialized"};
  std::string text = kNames[static_cast<size_t>(type.kind)];
  if (type.is(Type::Kind::Uninitialized) || type.is(Type::Kind::ReturnAddress))
    return concat(text, '(', type.bci(), ')');
  if (!type.is(Type::Kind::Reference)) return text;
  text = type.has_primitive_base() ? source_type(concat(static_cast<char>(type.base))) : concat(type.name());
  for (int count = 0; count < type.dimensions; ++count) text += "[]";
  return text;
}

std::string to_text(Types slots, size_t replaced, std::string_view replacement) {
  constexpr size_t kLongestText = 2000;
  std::string text;
  for (size_t index = 0; index < slots.size(); ++index) {
    if (index != 0) text += ", ";
    if (text.size() > kLongestText) return concat('[', text, "...]");
    text += index == replaced ? std::string(replacement) : to_text(slots[index]);
  }
  return concat('[', text, ']');
}

}  // namespace kiln::classfile
