#include "c1/x64/comparison.h"

namespace kiln::c1 {
namespace {

// By Condition.
constexpr std::array kCodes{CondCode::kEqual,      CondCode::kNotEqual,   CondCode::kSignedLT,   CondCode::kSignedGE,
                            CondCode::kSignedGT,   CondCode::kSignedLE,   CondCode::kUnsignedLT, CondCode::kUnsignedGE,
                            CondCode::kUnsignedGT, CondCode::kUnsignedLE, CondCode::kEqual,      CondCode::kNotEqual};

CondCode code_of(Condition condition) { return kCodes[static_cast<size_t>(condition)]; }
bool is_equality(Condition condition) { return condition == Condition::Equal || condition == Condition::NotEqual; }

}  // namespace

Comparison::Comparison(Selector& s, const Node& node, Operands& operands) : code_(code_of(node.condition)) {
  operands.fill({.kind = Operand::Kind::Unused});
  if (node.condition == Condition::Subtype || node.condition == Condition::NotSubtype) {
    compare_classes(s, node.input(0), node.input(1), operands);
  } else if (is_floating(node.input(0)->type)) {
    compare_floating(s, node.input(0), node.input(1), node.condition, operands);
  } else if (node.input(0)->is_constant()) {
    compare_integers(s, node.input(1), node.input(0), mirror(node.condition), operands);
  } else {
    compare_integers(s, node.input(0), node.input(1), node.condition, operands);
  }
}

void Comparison::compare_integers(Selector& s, const Node* left, const Node* right, Condition condition,
                                  Operands& operands) {
  code_ = code_of(condition);
  const auto use = [&](Operand first, Operand second) { operands[0] = first, operands[1] = second; };
  if (right->is_constant(0) && is_equality(condition) && s.can_cover(left, Op::And)) {
    instruction_ = Inst::kIdTest;
    use(s.register_or_memory(left->input(0)), s.register_or_constant(left->input(1)));
  } else if (s.facts(left).stays_narrow && (right->is_constant() || s.facts(right).stays_narrow)) {
    use(anywhere(s.compressed(left)), s.compressed(right));
  } else if (s.is_immediate(right) && s.can_cover(left, Op::ClassOf) && s.facts(left).null_check == nullptr) {
    use(s.address_of_access(*left), s.any_operand(right));
  } else if (right->is_constant(0) && is_equality(condition) && s.can_fold_load(left, 1)) {
    use(s.address_of_access(*left), s.any_operand(right));
  } else if (s.is_immediate(right) || s.can_fold_load(left)) {
    use(s.register_or_memory(left), s.register_or_constant(right));
  } else {
    use(s.in_register(left), s.register_or_memory(right));
  }
}

// NaN sets the flags like "below" and "equal" at once. So a test that must fail for NaN is turned to ask "above", and
// one that must hold is turned to ask "below".
void Comparison::compare_floating(Selector& s, const Node* left, const Node* right, Condition condition,
                                  Operands& operands) {
  if (condition == Condition::Less || condition == Condition::LessOrEqual || condition == Condition::Above ||
      condition == Condition::AboveOrEqual) {
    std::swap(left, right);
    condition = mirror(condition);
  }
  if (condition == Condition::Greater) condition = Condition::Above;
  if (condition == Condition::GreaterOrEqual) condition = Condition::AboveOrEqual;
  code_ = code_of(condition);
  if (is_equality(condition)) kind_ = Kind::FloatingEquality;
  instruction_ = left->type == Type::Float ? Inst::kIdUcomiss : Inst::kIdUcomisd;
  operands[0] = s.in_register(left);
  operands[1] = s.register_or_memory(right);
}

void Comparison::compare_classes(Selector& s, const Node* klass, const Node* super, Operands& operands) {
  operands[0] = s.in_register(klass);
  operands[1] = s.register_or_constant(super);
  super_ = super->is_constant() ? super->pointer<Class>() : nullptr;
  if (super_ != nullptr && super_->subtype_test == SubtypeTest::Display) {
    const auto entry = static_cast<int32_t>(offsetof(Class, display) + super_->depth * sizeof(Class*));
    operands[0] = sized(lir::address(operands[0].use.value, entry), sizeof(Class*));
    return;
  }
  kind_ = Kind::Subtype;
  operands[2] = s.temporary();
}

std::string_view Comparison::name() const {
  static constexpr std::array<std::string_view, 16> kByCode{"o", "no", "b", "ae", "e", "ne", "be", "a",
                                                            "s", "ns", "p", "np", "l", "ge", "le", "g"};
  const bool is_equal = code_ == CondCode::kEqual;
  if (kind_ == Kind::Subtype) return is_equal ? "subtype" : "not-subtype";
  if (instruction_ == Inst::kIdTest) return is_equal ? "no-bits" : "any-bits";
  return kByCode[static_cast<size_t>(code_)];
}

CondCode Comparison::set_flags(Emitter& e) const {
  const asmjit::Operand left = e.operand(0), right = e.operand(1);
  if (instruction_ == Inst::kIdCmp && left.isReg() && right.isImm() && right.as<Imm>().value() == 0) {
    e.emit(Inst::kIdTest, left, left);
  } else {
    e.emit(instruction_, left, right);
  }
  return code_;
}

void Comparison::jump_if(Emitter& e, bool outcome, Label target) const {
  const CondCode wanted = outcome ? code_ : x86::negateCond(code_);
  if (kind_ == Kind::Flags) {
    set_flags(e);
    e.j(wanted, target);
    return;
  }
  // These have several ways to say no, and one to say yes.
  const bool jumps_on_yes = wanted == CondCode::kEqual;
  const Label no = jumps_on_yes ? e.newLabel() : target;
  if (kind_ == Kind::FloatingEquality) {
    set_flags(e);
    e.jp(no);
    e.j(wanted, target);
  } else {
    super_ != nullptr ? e.check_subtype(e.wide(0), *super_, e.wide(2), no)
                      : e.check_subtype(e.wide(0), e.wide(1), e.wide(2), no);
    if (jumps_on_yes) e.jmp(target);
  }
  if (jumps_on_yes) e.bind(no);
}

}  // namespace kiln::c1
