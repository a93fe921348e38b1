// Branches, switches, guards, conditional moves, and the ways out of a method.
#include <algorithm>
#include <ranges>

#include "c1/lir/back_end.h"
#include "c1/x64/comparison.h"

namespace kiln::c1 {
namespace {

void select_branch(Selector& s, const Node& node) {
  Comparison::Operands operands;
  const Comparison comparison(s, node, operands);
  s.add("branch", operands, [=](Emitter& e) {
     const size_t near = e.falls_into(0) || (!e.falls_into(1) && e.is_likelier(1, 0)) ? 0 : 1;
     comparison.jump_if(e, near == 1, e.successor(1 - near));
     e.go_to(near);
   }).condition = comparison.name();
}

void select_guard(Selector& s, const Node& node) {
  Comparison::Operands operands;
  const Comparison comparison(s, node, operands);
  lir::Instruction& guard = s.add("guard", operands, [=](Emitter& e) { comparison.jump_if(e, false, e.trap_path()); });
  guard.condition = comparison.name();
  s.add_trap(guard);
}

// The operands of a Select that follow its comparison's.
enum ChoiceOperand { kResult = Comparison::kOperands, kIfTrue, kIfFalse };

void emit_conditional_move(Emitter& e, const Comparison& comparison) {
  const CondCode code = comparison.set_flags(e);
  const bool holds_true_value = e.operand(kResult) == e.operand(kIfTrue);
  if (!holds_true_value) e.copy(e.operand(kResult), e.operand(kIfFalse));
  e.emit(Inst::cmovccFromCond(holds_true_value ? x86::negateCond(code) : code), e.operand(kResult),
         e.operand(holds_true_value ? kIfFalse : kIfTrue));
}

void emit_choice_by_branch(Emitter& e, const Comparison& comparison, Type type) {
  const auto take = [&](ChoiceOperand value) {
    if (!is_floating(type)) return e.copy(e.operand(kResult), e.operand(value));
    e.copy_floating(e.operand(kResult), e.operand(value), size_of(lir_type_of(type)));
  };
  const Label otherwise = e.newLabel(), done = e.newLabel();
  comparison.jump_if(e, false, otherwise);
  take(kIfTrue);
  e.short_().jmp(done);
  e.bind(otherwise);
  take(kIfFalse);
  e.bind(done);
}

// The comparison gives a mask, which picks the bits of one value or the other.
void select_blend(Selector& s, const Node& node) {
  using enum x86::VCmpImm;
  static constexpr std::array kByCondition{kEQ_OQ, kNEQ_UQ, kLT_OQ,  kGE_OQ,  kGT_OQ,
                                           kLE_OQ, kNGE_UQ, kNLT_UQ, kNLE_UQ, kNGT_UQ};
  const std::array operands{s.result(), s.in_register(node.input(0)), s.register_or_memory(node.input(1)),
                            s.in_register(node.input(2)), s.in_register(node.input(3))};
  s.add(
      "blend", operands,
      [is_float = node.type == Type::Float, predicate = kByCondition[static_cast<size_t>(node.condition)]](Emitter& e) {
        e.emit(is_float ? Inst::kIdVcmpss : Inst::kIdVcmpsd, kFloatScratch, e.xmm(1), e.operand(2), Imm(predicate));
        e.emit(is_float ? Inst::kIdVblendvps : Inst::kIdVblendvpd, e.xmm(0), e.xmm(4), e.xmm(3), kFloatScratch);
      });
}

void select_choice(Selector& s, const Node& node) {
  if (is_floating(node.type) && chooses_without_branch(node.input(0)->type, node.type)) return select_blend(s, node);
  Comparison::Operands compared;
  const Comparison comparison(s, node, compared);
  const auto add = [&](std::string_view name, Operand if_true, Operand if_false, auto generate) {
    s.add(name, {compared[0], compared[1], compared[2], s.result(), if_true, if_false}, generate).condition =
        comparison.name();
  };
  const Node* if_true = node.input(2);
  const Node* if_false = node.input(3);
  if (!comparison.is_one_flag() || is_floating(node.type)) {
    add("choose", s.movable(if_true), s.movable(if_false),
        [=, type = node.type](Emitter& e) { emit_choice_by_branch(e, comparison, type); });
  } else if (if_true->is_constant() && if_false->is_constant() && (if_true->bits | if_false->bits) == 1 &&
             if_true != if_false) {
    add("set", s.movable(if_true), s.movable(if_false), [=, is_direct = if_true->bits == 1](Emitter& e) {
      const CondCode code = comparison.set_flags(e);
      e.set(is_direct ? code : x86::negateCond(code), e.wide(kResult).r8Lo());
      e.movzx(e.wide(kResult).r32(), e.wide(kResult).r8Lo());
    });
  } else {
    add("cmov", anywhere(s.in_register(if_true)), anywhere(s.in_register(if_false)),
        [=](Emitter& e) { emit_conditional_move(e, comparison); });
  }
}

// A binary search that ends in jump tables where the keys are dense, and in comparisons where they are few.
class SwitchEmitter {
 public:
  explicit SwitchEmitter(Emitter& emitter) : e_(emitter), key_(emitter.reg(0)) {}

  void search(std::span<const SwitchCase> cases, bool is_last) {
    constexpr size_t kFewestInTable = 5, kMostSpread = 6;
    if (cases.size() < kFewestInTable) return compare_each(cases, is_last);
    const auto range = static_cast<size_t>(int64_t{cases.back().key} - cases.front().key + 1);
    if (range <= cases.size() * kMostSpread) return jump_through_table(cases, range);
    const size_t middle = cases.size() / 2;
    const Label upper = e_.newLabel();
    e_.cmp(key_, cases[middle].key);
    e_.jge(upper);
    search(cases.first(middle), false);
    e_.bind(upper);
    search(cases.subspan(middle), is_last);
  }

 private:
  std::vector<SwitchCase> likeliest_first(std::span<const SwitchCase> cases) const {
    std::vector<SwitchCase> sorted(cases.begin(), cases.end());
    std::ranges::stable_sort(
        sorted, [&](auto left, auto right) { return e_.is_likelier(left, right); }, &SwitchCase::successor);
    return sorted;
  }

  void compare(SwitchCase one) {
    e_.cmp(key_, one.key);
    e_.je(e_.successor(one.successor));
  }

  // A CPU follows a few conditional jumps faster than one indirect jump.
  void compare_favourites(std::span<const SwitchCase> cases) {
    constexpr float kLeastShare = 0.15F;  // of the runs that get this far
    constexpr size_t kMostFavourites = 4;
    const float above_average = 1.5F / static_cast<float>(cases.size());
    float rest = 1;
    for (const SwitchCase one : likeliest_first(cases) | std::views::take(kMostFavourites)) {
      const float share = e_.share_of(one.successor);
      if (share < std::max(kLeastShare * rest, above_average) ||
          std::ranges::count(cases, one.successor, &SwitchCase::successor) > 1)
        return;
      compare(one);
      rest -= share;
    }
  }

  void compare_each(std::span<const SwitchCase> cases, bool is_last) {
    for (const SwitchCase one : likeliest_first(cases)) compare(one);
    is_last ? e_.go_to(0) : static_cast<void>(e_.jmp(e_.successor(0)));
  }

  void jump_through_table(std::span<const SwitchCase> cases, size_t range) {
    compare_favourites(cases);
    const auto lowest = static_cast<uint32_t>(cases.front().key);
    std::vector<uint32_t> successors(range);
    for (const auto [key, successor] : cases) successors[static_cast<uint32_t>(key) - lowest] = successor;
    const Gp temp = e_.wide(1);
    const Gp index = lowest == 0 ? key_.r64() : temp;
    if (lowest != 0) e_.lea(index.r32(), x86::ptr(key_.r64(), static_cast<int32_t>(-lowest)));
    e_.cmp(index.r32(), range);
    e_.jae(e_.successor(0));
    e_.lea(kScratch, x86::ptr(e_.jump_table(successors)));
    e_.movsxd(temp, x86::dword_ptr(kScratch, index, 2));
    e_.add(temp, kScratch);
    e_.jmp(temp);
  }

  Emitter& e_;
  Gp key_;
};

void select_switch(Selector& s, const Node& node) {
  s.add("switch", {s.in_register(node.input(0)), s.temporary()}, [cases = node.cases](Emitter& e) {
    SwitchEmitter(e).search(cases, true);
    e.end_block();
  });
}

void select_return(Selector& s, const Node& node) {
  const Operand value = node.inputs.empty() ? Operand{} : s.in_fixed(node.input(0), x64::kResult);
  s.add("return", std::span(&value, node.inputs.size()), [](Emitter& e) {
    e.leave_frame();
    e.ret();
  });
}

void select_throw(Selector& s, const Node& node) {
  s.add_safepoint(s.add("throw", {s.in_register(node.input(0))}, [](Emitter& e) {
    e.mov(KILN_THREAD(pending_exception), e.wide(0));
    e.call_outward(stubs.throw_pending);
    e.record_site();
    e.int3();
  }));
}

void select_caught(Selector& s) {
  s.add("caught", {s.result()}, [](Emitter& e) {
    e.mov(e.wide(0), KILN_THREAD(pending_exception));
    e.mov(KILN_THREAD(pending_exception), 0);
  });
}

}  // namespace

bool select_control(Selector& s, const Node& node) {
  // clang-format off
  switch (node.op) {
    case Op::Branch: select_branch(s, node); break;
    case Op::Guard: select_guard(s, node); break;
    case Op::Select: select_choice(s, node); break;
    case Op::Switch: select_switch(s, node); break;
    case Op::Return: select_return(s, node); break;
    case Op::Throw: select_throw(s, node); break;
    case Op::Caught: select_caught(s); break;
    case Op::Trap: s.add_trap(s.add("trap", {}, [](Emitter& e) { e.trap(); })); break;
    case Op::Unreachable: s.add("unreachable", Inst::kIdInt3, {}); break;
    case Op::Try: break;  // the instruction that may throw ends the block
    default: return false;
  }
  // clang-format on
  return true;
}

}  // namespace kiln::c1
