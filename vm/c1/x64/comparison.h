// The comparison in a Branch, Guard or Select. It is part of the instruction that acts on it, so the flags never live
// from one instruction to the next.
#pragma once

#include "c1/x64/selector.h"

namespace kiln::c1 {

class Comparison {
 public:
  // Its operands lead those of the instruction.
  static constexpr size_t kOperands = 3;
  using Operands = std::array<Operand, kOperands>;

  Comparison(Selector& s, const Node& node, Operands& operands);

  // Whether one condition code tells the outcome.
  bool is_one_flag() const { return kind_ == Kind::Flags; }
  CondCode set_flags(Emitter& e) const;

  std::string_view name() const;  // of the condition, as in x86's jumps

  // Otherwise it falls through.
  void jump_if(Emitter& e, bool outcome, Label target) const;

 private:
  enum class Kind : uint8_t { Flags, FloatingEquality, Subtype };

  void compare_integers(Selector& s, const Node* left, const Node* right, Condition condition, Operands& operands);
  void compare_floating(Selector& s, const Node* left, const Node* right, Condition condition, Operands& operands);
  void compare_classes(Selector& s, const Node* klass, const Node* super, Operands& operands);

  Kind kind_ = Kind::Flags;
  InstId instruction_ = Inst::kIdCmp;
  CondCode code_ = CondCode::kEqual;
  const Class* super_ = nullptr;
};

}  // namespace kiln::c1
