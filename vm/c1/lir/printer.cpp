#include "c1/lir/printer.h"

#include "base/text.h"

namespace kiln::c1::lir {
namespace {

std::string text_of(int64_t constant) {
  constexpr int64_t kLargestDecimal = 1 << 20;
  return -kLargestDecimal < constant && constant < kLargestDecimal ? concat(constant) : format("%#lx", constant);
}

std::string text_of(const Operand& operand, const RegisterSet& registers) {
  if (operand.is_address()) {
    std::string text = "[";
    if (operand.use.value) text += concat(lir::text_of(operand.use, registers), " + ");
    if (operand.index.value) text += concat(lir::text_of(operand.index, registers), '*', 1 << operand.shift, " + ");
    return concat(text, text_of(operand.constant), ']');
  }
  const std::string text = operand.is_constant() ? text_of(operand.constant) : lir::text_of(operand.use, registers);
  const bool shows_constraint = operand.is_fixed() && (operand.is_constant() || !operand.use.place.is_register());
  return shows_constraint ? concat(text, '@', registers.names[operand.fixed]) : text;
}

// Separates by commas, and leaves out `opening` and `closing` too if there is nothing to list.
std::string list(std::string_view opening, auto&& items, std::string_view closing, const auto& describe) {
  std::string text;
  for (const auto& item : items) text += concat(text.empty() ? opening : ", ", describe(item));
  return text.empty() ? text : concat(text, closing);
}

std::string text_of(std::span<const Move> moves, const RegisterSet& registers) {
  return list("          move ", moves, "\n", [&](const Move& move) { return lir::text_of(move, registers); });
}

}  // namespace

std::string text_of(Place place, const RegisterSet& registers) {
  return place.is_slot() ? concat("slot", uint32_t{place.index}) : std::string(registers.names[place.index]);
}

std::string text_of(const Move& move, const RegisterSet& registers) {
  const bool is_constant = move.from.kind == Place::Kind::Constant;
  return concat(text_of(move.to, registers), " <- ",
                is_constant ? text_of(move.constant) : text_of(move.from, registers));
}

std::string text_of(Use use, const RegisterSet& registers) {
  const std::string name = concat(
      "ilanfd" [static_cast<int>(use.value.type)], uint32_t { use.value.id });
  return use.place.kind == Place::Kind::None || !use.value ? name : concat(name, ':', text_of(use.place, registers));
}

std::string text_of(const Instruction& instruction, const RegisterSet& registers) {
  const auto describe = [&](const auto& item) { return text_of(item, registers); };
  std::vector<Operand> outputs, inputs, temporaries;
  for (const Operand& operand : instruction.operands) {
    if (operand.kind == Operand::Kind::Unused) continue;
    (operand.is_input() ? inputs : operand.role == Operand::Role::Temporary ? temporaries : outputs).push_back(operand);
  }
  std::string text =
      concat(list("", outputs, " = ", describe), instruction.name, instruction.condition.empty() ? "" : ".",
             instruction.condition, list(" ", inputs, "", describe), list("  using ", temporaries, "", describe));
  if (const Stop* stop = instruction.stop) {
    text += list("  state {", stop->state, "}", describe) + list("  references {", stop->references, "}", describe);
  }
  return text;
}

std::string text_of(const Code& code, const RegisterSet& registers) {
  const auto describe = [&](const auto& item) { return text_of(item, registers); };
  std::string text;
  for (const Block* block : code.blocks) {
    text += concat('L', block->index, list("(", block->phis, ")", describe), ":  from B", block->origin,
                   format(", frequency %.3g", block->frequency), block->is_loop_header ? ", loop header" : "",
                   block->is_cold ? ", cold\n" : "\n");
    for (uint32_t index = block->first; index < block->first + block->count; ++index) {
      const Instruction& instruction = code.instructions[index];
      text += concat(text_of(instruction.before, registers), format("  %6u  ", index * kPhases), describe(instruction),
                     '\n', text_of(instruction.after, registers));
    }
    for (const Edge* edge : block->successors) {
      text += concat("       -> L", edge->to->index, list("(", edge->arguments, ")", describe), '\n',
                     text_of(edge->moves, registers));
    }
  }
  return text;
}

std::string text_of(const Lifetimes& lifetimes, const RegisterSet& registers) {
  std::string text;
  for (const Lifetime& lifetime : lifetimes.values) {
    if (lifetime.ranges.empty()) continue;
    text +=
        concat(format("  %-6s", text_of(Use{lifetime.value}, registers).c_str()),
               list(" ", lifetime.ranges, "", [](Range range) { return concat('[', range.from, ' ', range.to, ')'); }),
               list("  ", lifetime.intervals, "\n", [&](const Interval& interval) {
                 return concat(text_of(interval.place, registers), " from ", interval.from);
               }));
  }
  return text;
}

}  // namespace kiln::c1::lir
