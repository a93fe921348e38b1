#include "jdk-stubs/invoke/shortcuts/adaptation.h"

#include "base/text.h"
#include "jdk-stubs/reflection/conversions.h"
#include "jdk-stubs/support/boxes.h"
#include "runtime/loading/class_loading.h"

namespace kiln::jdk {
namespace {

bool is_number(BasicType type) { return type != BasicType::Boolean && type != BasicType::Char; }

// The supertypes that every box has, or every box of a number.
bool is_box_supertype(const Class& klass, BasicType type) {
  return klass.name == box_class_name(type) || klass.name == "java/lang/Object" ||
         klass.name == "java/lang/Comparable" || klass.name == "java/io/Serializable" ||
         (klass.name == "java/lang/Number" && is_number(type));
}

void widen_top(MethodWriter& code, BasicType from, BasicType to) {
  if (from == to) return;
  if (to == BasicType::Long) code.emit(Opcode::i2l);
  if (to == BasicType::Float) code.emit(from == BasicType::Long ? Opcode::l2f : Opcode::i2f);
  if (to == BasicType::Double)
    code.emit(from == BasicType::Long ? Opcode::l2d : from == BasicType::Float ? Opcode::f2d : Opcode::i2d);
}

void call_value_method(MethodWriter& code, std::string_view owner, BasicType type) {
  code.invoke(Opcode::invokevirtual, owner, concat(primitive_class(type).name, "Value"),
              concat("()", static_cast<char>(type)));
}

void unbox_top(MethodWriter& code, const Class& from, BasicType to) {
  if (const BasicType boxed = unboxed_type(from); boxed != BasicType::Reference) {
    call_value_method(code, from.name.view(), boxed);
    widen_top(code, boxed, to);
    return;
  }
  const std::string_view expected = is_number(to) ? "java/lang/Number" : box_class_name(to);
  code.emit(Opcode::checkcast, expected);
  call_value_method(code, expected, to);
}

}  // namespace

BasicType unboxed_type(const Class& klass) {
  for (const char letter : std::string_view("ZBCSIJFD")) {
    if (klass.name == box_class_name(basic_type_of(letter))) return basic_type_of(letter);
  }
  return BasicType::Reference;
}

bool always_adapts(const Class& from, const Class& to) {
  if (to.is_primitive()) return widens_to(from.is_primitive() ? from.type : unboxed_type(from), to.type);
  return from.is_primitive() ? is_box_supertype(to, from.type) : from.is_subtype_of(to);
}

void box_top(MethodWriter& code, BasicType type) {
  if (type == BasicType::Reference) return;
  code.invoke(Opcode::invokestatic, box_class_name(type), "valueOf",
              concat('(', static_cast<char>(type), ")L", box_class_name(type), ';'));
}

void adapt(MethodWriter& code, const Class& from, const Class& to) {
  if (from.is_subtype_of(to)) return;
  if (from.is_primitive()) {
    to.is_primitive() ? widen_top(code, from.type, to.type) : box_top(code, from.type);
  } else {
    to.is_primitive() ? unbox_top(code, from, to.type) : code.emit(Opcode::checkcast, to.name.view());
  }
}

}  // namespace kiln::jdk
