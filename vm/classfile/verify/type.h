// The verifier's types (JVMS 4.10.1.2), and frames of them.
//
//                      Top
//      ,------,------,--+---,--------------,----------------,
//     Int   Float  Long  Double    uninitialised       Reference: classes and arrays
//                                     objects               |
//                                                          Null
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/basic_type.h"
#include "classfile/class_file.h"

namespace kiln::classfile {

struct Type {
  enum class Kind : uint8_t {
    Top,  // nothing that can be used
    Int,
    Float,
    Long,
    Double,
    SecondHalf,  // the slot after a long or double
    ReturnAddress,
    Null,
    Reference,
    UninitializedThis,
    Uninitialized,
  };

  static Type of(BasicType primitive);
  static Type of_class(Symbol name) { return {.kind = Kind::Reference, .payload = name.id()}; }  // not an array class
  static Type of_descriptor(std::string_view descriptor, Arena& names);
  static Type uninitialized(Bci allocation) { return {.kind = Kind::Uninitialized, .payload = uint32_t(allocation)}; }
  static Type return_address(Bci subroutine) { return {.kind = Kind::ReturnAddress, .payload = uint32_t(subroutine)}; }

  bool operator==(const Type&) const = default;
  bool is(Kind other) const { return kind == other; }
  bool is_wide() const { return is(Kind::Long) || is(Kind::Double); }
  bool is_object() const { return is(Kind::Null) || is(Kind::Reference); }
  bool is_uninitialized() const { return kind >= Kind::UninitializedThis; }
  bool is_array() const { return dimensions > 0; }
  bool has_primitive_base() const { return base != BasicType::Reference; }

  Symbol name() const { return Symbol::from_id(payload); }  // of a class, or of the class at the base of an array
  Bci bci() const { return static_cast<Bci>(payload); }
  Type component() const;
  Type with_dimensions(int count) const { return {kind, static_cast<uint8_t>(count), base, payload}; }

  Kind kind = Kind::Top;
  uint8_t dimensions = 0;
  BasicType base = BasicType::Reference;  // what an array holds below all its dimensions
  uint32_t payload = 0;
};

using Types = std::span<const Type>;

struct FrameView {
  Types locals;  // those beyond are Top
  Types stack;
  bool this_uninitialized = false;  // a constructor has not yet called another
};

// The types before an instruction, one per slot.
struct Frame {
  operator FrameView() const { return {locals, stack, this_uninitialized}; }
  Type local(size_t index) const { return index < locals.size() ? locals[index] : Type{}; }
  void set_local(size_t index, Type type);

  std::vector<Type> locals;
  std::vector<Type> stack;
  bool this_uninitialized = false;
};

// Appends the one or two slots of a value.
void append_value(std::vector<Type>& slots, Type type);

std::string to_text(Type type);
// As in "[int, long, java/lang/String[]]". If `replaced` is an index, that slot reads `replacement`.
std::string to_text(Types slots, size_t replaced = std::string::npos, std::string_view replacement = "");

}  // namespace kiln::classfile
