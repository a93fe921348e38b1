#include "c1/hir/operations.h"

namespace kiln::c1 {

namespace {

struct ConditionInfo {
  std::string_view name;
  Condition negated, negated_for_floats, mirrored;
};

using enum Condition;

constexpr ConditionInfo kConditions[] = {
    {"==", NotEqual, NotEqual, Equal},
    {"!=", Equal, Equal, NotEqual},
    {"<", GreaterOrEqual, AboveOrEqual, Greater},
    {">=", Less, Below, LessOrEqual},
    {">", LessOrEqual, BelowOrEqual, Less},
    {"<=", Greater, Above, GreaterOrEqual},
    {"u<", AboveOrEqual, GreaterOrEqual, Above},
    {"u>=", Below, Less, BelowOrEqual},
    {"u>", BelowOrEqual, LessOrEqual, Below},
    {"u<=", Above, Greater, AboveOrEqual},
    {"is", NotSubtype, NotSubtype, Subtype},
    {"is-not", Subtype, Subtype, NotSubtype},
};

const ConditionInfo& describe(Condition condition) { return kConditions[static_cast<size_t>(condition)]; }

}  // namespace

Condition negate(Condition condition, Type compared) {
  return is_floating(compared) ? describe(condition).negated_for_floats : describe(condition).negated;
}

Condition mirror(Condition condition) { return describe(condition).mirrored; }

std::string_view name_of(Condition condition) { return describe(condition).name; }

}  // namespace kiln::c1
