// Reading names and descriptors (JVMS 4.2, 4.3) that the format stage has already found valid.
#pragma once

#include <string>
#include <string_view>

#include "classfile/basic_type.h"

namespace kiln {

// Removes the field descriptor at the front of `text`, and returns it.
inline std::string_view take_field_descriptor(std::string_view& text) {
  size_t last = text.find_first_not_of('[');
  if (text[last] == 'L') last = text.find(';', last);
  const std::string_view taken = text.substr(0, last + 1);
  text.remove_prefix(last + 1);
  return taken;
}

// Visits the field descriptor of each parameter of a method descriptor. Returns the descriptor of the result.
inline std::string_view for_each_parameter(std::string_view descriptor, const auto& visit) {
  descriptor.remove_prefix(1);
  while (descriptor.front() != ')') visit(take_field_descriptor(descriptor));
  return descriptor.substr(1);
}

struct MethodShape {
  int parameter_slots;  // without a receiver
  BasicType result;
};

inline MethodShape shape_of(std::string_view descriptor) {
  int slots = 0;
  const std::string_view result =
      for_each_parameter(descriptor, [&](std::string_view type) { slots += slot_count(basic_type_of(type[0])); });
  return {slots, basic_type_of(result[0])};
}

// "java/lang/String" as "java.lang.String"; "[Lp/C;" as "[Lp.C;".
std::string dotted(std::string_view class_name);

// A field descriptor, or "V", as source code spells it: "[[Ljava/lang/String;" as "java.lang.String[][]".
std::string source_type(std::string_view descriptor);

// A method as error messages spell it: "void p.C.run(int, java.lang.String)".
std::string source_signature(std::string_view class_name, std::string_view name, std::string_view descriptor);

}  // namespace kiln
