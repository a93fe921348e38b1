// The auditor of register allocation (-XX:+VerifyRegisterAllocation).
//
// It runs the allocated code on names in place of numbers. A fact says that a place holds a virtual register or a
// constant; moves copy facts, writes destroy them, and where paths meet only the common ones survive. Each input must
// then find its own name in its place. A reference that a stack map leaves out is forgotten there, as the collector may
// free its object, so a later use of it fails too.
#include <algorithm>
#include <set>

#include "base/text.h"
#include "c1/lir/printer.h"
#include "c1/lir/register_allocation.h"

namespace kiln::c1::lir {
namespace {

struct Fact {
  static uint32_t key_of(Place place) { return place.is_slot() ? kMostRegisters + place.index : place.index; }
  static Fact of(Use use) { return {key_of(use.place), use.value.id, is_reference(use.value.type)}; }
  auto operator<=>(const Fact&) const = default;

  uint32_t place;
  uint32_t value = 0;  // 0 for a constant
  bool is_object = false;
  int64_t constant = 0;
};

using Facts = std::vector<Fact>;  // sorted

class Checker {
 public:
  Checker(Code& code, const RegisterSet& registers)
      : code_(code), registers_(registers), entries_(code.blocks.size()) {}

  // Facts only shrink from one visit of a block to the next, so a fault on any visit is a real one.
  std::optional<std::string> run() {
    entries_[0].emplace();
    for (pending_.insert(0); !pending_.empty() && !fault_;)
      visit(*code_.blocks[pending_.extract(pending_.begin()).value()]);
    return fault_;
  }

 private:
  void visit(const Block& block) {
    facts_ = *entries_[block.index];
    position_ = block.begin();
    for (Instruction& instruction : code_.instructions_of(block)) {
      apply(instruction.before);
      execute(instruction);
      apply(instruction.after);
      position_ += kPhases;
    }
    const Facts at_end = std::move(facts_);
    for (const Edge* edge : block.successors) {
      facts_ = at_end;
      follow(*edge);
    }
  }

  void execute(Instruction& instruction) {
    const Stop* stop = instruction.stop;
    for_each_operand(instruction, Operand::Role::Temporary, [&](Operand& operand) { forget(operand.use.place); });
    for_each_operand(instruction, Operand::Role::EarlyOutput, [&](Operand& operand) { forget(operand.use.place); });
    for_each_operand(instruction, Operand::Role::Input, [&](Operand& operand) { expect(operand); });
    if (stop != nullptr && stop->precedes_outputs) check_stop(*stop);
    const RegisterMask lost = instruction.clobbers | mask_of(registers_.scratch);
    std::erase_if(facts_, [&](Fact fact) { return fact.place < kMostRegisters && (lost & mask_of(fact.place)) != 0; });
    write_outputs(instruction);
    for_each_operand(instruction, Operand::Role::LateInput, [&](Operand& operand) { expect(operand); });
    if (stop != nullptr && !stop->precedes_outputs) {
      check_stop(*stop);
      write_outputs(instruction);
    }
  }

  static void for_each_operand(Instruction& instruction, Operand::Role role, const auto& visit) {
    for (Operand& operand : instruction.operands) {
      if (operand.role == role) visit(operand);
    }
  }

  void write_outputs(const Instruction& instruction) {
    RegisterMask written = 0;
    for (const Operand& operand : instruction.operands) {
      if (operand.is_input()) continue;
      check_policy(operand, operand.use);
      const RegisterMask mask = mask_of(operand.use.place.index);
      const bool is_clobbered = operand.role != Operand::Role::Output && (instruction.clobbers & mask) != 0;
      if ((written & mask) != 0 || is_clobbered) fail(operand.use, "is overwritten by its own instruction");
      written |= mask;
      std::erase_if(facts_, [&](Fact fact) { return fact.value == operand.use.value.id; });
      forget(operand.use.place);
      learn(Fact::of(operand.use));
    }
  }

  void check_policy(const Operand& operand, Use use) {
    if (operand.is_fixed()) {
      if (use.place != Place::in_register(operand.fixed)) fail(use, "is not in its fixed register");
    } else if (use.place.is_register()) {
      if (std::ranges::count(registers_.choices(use.value.type), use.place.index) == 0)
        fail(use, "has a wrong register");
    } else if (operand.policy == Operand::Policy::Register || use.place.index >= code_.slot_count) {
      fail(use, "may not be in that slot");
    }
  }

  void expect(Operand& operand) {
    operand.for_each_use([&](Use use) {
      check_policy(operand, use);
      expect(use);
    });
    if (operand.is_constant() && operand.is_fixed() && !knows({operand.fixed, 0, false, operand.constant})) {
      fail(operand.use, "is a constant that has not been loaded");
    }
  }

  void expect(Use use) {
    if (!knows(Fact::of(use))) fail(use, "is not there");
  }

  void check_stop(const Stop& stop) {
    std::set<uint32_t> reported;
    for (const Use use : stop.references) {
      expect(use);
      reported.insert(use.value.id);
    }
    std::erase_if(facts_, [&](Fact fact) { return fact.is_object && !reported.contains(fact.value); });
    for (const Use use : stop.state) expect(use);
  }

  void apply(std::span<const Move> moves) {
    for (const Move& move : moves) {
      const auto source = std::ranges::equal_range(facts_, Fact::key_of(move.from), {}, &Fact::place);
      const Facts copied = move.from.kind == Place::Kind::Constant ? Facts{{.constant = move.constant}}
                                                                   : Facts(source.begin(), source.end());
      forget(move.to);
      for (Fact fact : copied) {
        fact.place = Fact::key_of(move.to);
        learn(fact);
      }
    }
  }

  // Each place that holds an argument now holds its phi too.
  void follow(const Edge& edge) {
    apply(edge.moves);
    Facts renamed;
    std::set<uint32_t> phis;
    for (size_t index = 0; const Operand& argument : edge.arguments) {
      const VReg phi = edge.to->phis[index++].value;
      phis.insert(phi.id);
      for (const Fact& fact : facts_) {
        if (fact.value != argument.use.value.id || fact.constant != argument.constant) continue;
        renamed.push_back({fact.place, phi.id, is_reference(phi.type)});
      }
    }
    std::erase_if(facts_, [&](Fact fact) { return phis.contains(fact.value); });
    for (const Fact& fact : renamed) learn(fact);
    merge_into(*edge.to);
  }

  void merge_into(const Block& block) {
    std::optional<Facts>& entry = entries_[block.index];
    if (entry && std::erase_if(*entry, [&](Fact fact) { return !knows(fact); }) == 0) return;
    if (!entry) entry = facts_;
    pending_.insert(block.index);
  }

  bool knows(Fact fact) const { return std::ranges::binary_search(facts_, fact); }
  void learn(Fact fact) { facts_.insert(std::ranges::lower_bound(facts_, fact), fact); }
  void forget(Place place) {
    const auto old = std::ranges::equal_range(facts_, Fact::key_of(place), {}, &Fact::place);
    facts_.erase(old.begin(), old.end());
  }

  void fail(Use use, std::string_view problem) {
    if (!fault_) fault_ = concat("at ", position_, ", ", text_of(use, registers_), ' ', problem);
  }

  Code& code_;
  const RegisterSet& registers_;
  std::vector<std::optional<Facts>> entries_;
  std::set<uint32_t> pending_;
  Facts facts_;
  Position position_ = 0;
  std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> check_allocation(Code& code, const RegisterSet& registers) {
  return Checker(code, registers).run();
}

}  // namespace kiln::c1::lir
