#include "classfile/descriptor.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace kiln {
namespace {

std::string_view keyword_of(BasicType type) {
  constexpr std::string_view kLetters = "ZBCSIJFDV";
  constexpr std::array kKeywords{"boolean", "byte", "char", "short", "int", "long", "float", "double", "void"};
  return kKeywords[kLetters.find(static_cast<char>(type))];
}

}  // namespace

std::string dotted(std::string_view class_name) {
  std::string name(class_name);
  std::ranges::replace(name, '/', '.');
  return name;
}

std::string source_type(std::string_view descriptor) {
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  const BasicType type = basic_type_of(element[0]);
  std::string text =
      type == BasicType::Reference ? dotted(element.substr(1, element.size() - 2)) : std::string(keyword_of(type));
  for (size_t count = 0; count < dimensions; ++count) text += "[]";
  return text;
}

std::string source_signature(std::string_view class_name, std::string_view name, std::string_view descriptor) {
  std::string parameters;
  const std::string_view result = for_each_parameter(descriptor, [&](std::string_view type) {
    parameters += concat(parameters.empty() ? "" : ", ", source_type(type));
  });
  return concat(source_type(result), ' ', dotted(class_name), '.', name, '(', parameters, ')');
}

}  // namespace kiln
