#include "classfile/verify/type_inference.h"

#include <algorithm>
#include <map>
#include <set>

#include "classfile/handler_index.h"
#include "classfile/stack_effect.h"
#include "classfile/verify/step.h"
#include "classfile/verify/subtyping.h"

namespace kiln::classfile {
namespace {

using Kind = Type::Kind;

struct ActiveSubroutine {
  Bci entry;
  std::vector<bool> touched;  // by local
};

struct State {
  Frame frame;
  std::vector<ActiveSubroutine> subroutines;  // the innermost is last
};

// What is known of one subroutine: the jsr instructions that have been reached, and its ret.
struct Subroutine {
  std::set<Bci> calls;
  std::optional<Bci> exit;
};

// An uninitialised object can neither enter nor leave a subroutine.
void forget_new_objects(Frame& frame) {
  const auto is_new = [](Type type) { return type.is(Kind::Uninitialized); };
  std::ranges::replace_if(frame.locals, is_new, Type{});
  std::ranges::replace_if(frame.stack, is_new, Type{});
}

// Keeps the subroutines that both paths are in. Tells whether anything changed.
bool merge_subroutines(std::vector<ActiveSubroutine>& merged, const std::vector<ActiveSubroutine>& arriving) {
  bool changed = false;
  std::vector<ActiveSubroutine> common;
  auto rest = arriving.begin();
  for (ActiveSubroutine& own : merged) {
    const auto other = std::ranges::find(rest, arriving.end(), own.entry, &ActiveSubroutine::entry);
    if (other == arriving.end()) continue;
    for (size_t local = 0; local < own.touched.size(); ++local) {
      if (other->touched[local] && !own.touched[local]) own.touched[local] = changed = true;
    }
    common.push_back(std::move(own));
    rest = other + 1;
  }
  changed |= common.size() != merged.size();
  merged = std::move(common);
  return changed;
}

class TypeInference {
 public:
  explicit TypeInference(Verification& verification)
      : verification_(verification),
        code_(verification.code()),
        handlers_(code_),
        is_join_(code_.bytecode.size() + 1) {}

  Result<void> run(const Layout& layout) {
    KILN_TRY(find_joins(layout));
    state_.frame = verification_.entry_frame();
    verification_.frame = &state_.frame;
    KILN_TRY(flow_to(0, state_, state_.frame.stack));
    while (!pending_.empty()) KILN_TRY(walk(pending_.extract(pending_.begin()).value()));
    return {};
  }

 private:
  // Each jsr and ret counts as a join, because a return needs the states before both.
  Result<void> find_joins(const Layout& layout) {
    for (Bci bci = 0; bci < std::ssize(code_.bytecode); bci = verification_.instruction->next()) {
      const Instruction instruction = verification_.instruction_at(bci);
      KILN_TRY(check_operands(verification_, layout, instruction));
      const Flow flow = info(instruction.opcode()).flow;
      if (flow == Flow::Subroutine || flow == Flow::Ret) is_join_[bci] = true;
      instruction.for_each_successor([&](Bci successor) {
        if (successor != instruction.next() || !falls_through(instruction.opcode())) is_join_[successor] = true;
      });
    }
    for (const Handler& handler : code_.handlers) is_join_[handler.target] = true;
    is_join_.front() = is_join_.back() = true;
    return {};
  }

  Result<void> walk(Bci join) {
    state_ = states_.at(join);
    KILN_TRY(verification_.spend(size_of(state_)));
    bool locals_changed = true;  // since the handlers last heard of them
    for (Instruction instruction = verification_.instruction_at(join);;
         instruction = verification_.instruction_at(instruction.next())) {
      verification_.instruction = instruction;
      if (locals_changed || handlers_.starts_range(instruction.bci())) KILN_TRY(flow_to_handlers(instruction.bci()));
      const bool constructs = Step::calls_constructor(verification_.pool, instruction);
      locals_changed = KILN_TRY(note_touched_locals(instruction, constructs)) || is_local_store(instruction.opcode());
      KILN_TRY(Step(verification_, state_.frame, instruction).run());
      if (constructs) KILN_TRY(flow_to_handlers(instruction.bci()));  // it can throw when the object is half made
      locals_changed |= constructs;
      KILN_TRY(flow_onward(instruction));
      if (!falls_through(instruction.opcode()) || is_join_[instruction.next()]) return {};
    }
  }

  // Tells whether there was a subroutine to note them for.
  Result<bool> note_touched_locals(const Instruction& instruction, bool constructs) {
    const int slots = local_slots_used(instruction.opcode());
    const std::vector<Type>& locals = state_.frame.locals;
    for (ActiveSubroutine& subroutine : state_.subroutines) {
      for (int slot = 0; slot < slots; ++slot) subroutine.touched[instruction.local() + slot] = true;
      for (size_t local = 0; constructs && local < locals.size(); ++local) {
        if (locals[local].is_uninitialized()) subroutine.touched[local] = true;
      }
    }
    KILN_TRY(verification_.spend(1 + state_.subroutines.size() * (constructs ? locals.size() : 1)));
    return slots != 0 && !state_.subroutines.empty();
  }

  Result<void> flow_to_handlers(Bci bci) {
    for (const Handler* handler : handlers_.covering(bci)) {
      const Type caught = verification_.caught_by(*handler);
      KILN_TRY(flow_to(handler->target, state_, {&caught, 1}));
    }
    return {};
  }

  Result<void> flow_onward(const Instruction& instruction) {
    if (info(instruction.opcode()).flow == Flow::Subroutine) return call_subroutine(instruction);
    if (instruction.opcode() == Opcode::ret) return leave_subroutine(instruction);
    Result<void> result;
    instruction.for_each_successor([&](Bci successor) {
      if (result.ok() && is_join_[successor]) result = flow_to(successor, state_, state_.frame.stack);
    });
    return result;
  }

  Result<void> call_subroutine(const Instruction& call) {
    const Bci entry = call.target();
    if (std::ranges::count(state_.subroutines, entry, &ActiveSubroutine::entry) != 0) {
      return verification_.refuse("Recursive call to a subroutine");
    }
    forget_new_objects(state_.frame);
    state_.subroutines.push_back({entry, std::vector<bool>(code_.max_locals)});
    KILN_TRY(flow_to(entry, state_, state_.frame.stack));
    Subroutine& subroutine = subroutines_[entry];
    subroutine.calls.insert(call.bci());
    return subroutine.exit ? return_to(call.bci(), *subroutine.exit) : Result<void>();
  }

  Result<void> leave_subroutine(const Instruction& exit) {
    Subroutine& subroutine = subroutines_[state_.frame.local(exit.local()).bci()];
    if (subroutine.exit.value_or(exit.bci()) != exit.bci()) return verification_.refuse("Subroutine has a second ret");
    subroutine.exit = exit.bci();
    for (const Bci call : subroutine.calls) KILN_TRY(return_to(call, exit.bci()));
    return {};
  }

  Result<void> return_to(Bci call_bci, Bci exit) {
    const Instruction call = verification_.instruction_at(call_bci);
    State after = states_.at(exit);
    const auto left = std::ranges::find(after.subroutines, call.target(), &ActiveSubroutine::entry);
    if (left == after.subroutines.end()) return verification_.refuse("Return from a subroutine that is not active");
    forget_new_objects(after.frame);
    const Frame& caller = states_.at(call_bci).frame;
    std::vector<Type>& locals = after.frame.locals;
    locals.resize(std::max(locals.size(), caller.locals.size()));
    for (size_t local = 0; local < locals.size(); ++local) {
      if (!left->touched[local]) locals[local] = caller.local(local);
    }
    KILN_TRY(verification_.spend(size_of(after)));
    after.subroutines.erase(left, after.subroutines.end());
    return flow_to(call.next(), after, after.frame.stack);
  }

  size_t size_of(const State& state) const {
    constexpr size_t kOverhead = 16;
    const size_t depth = state.subroutines.size();
    return kOverhead + state.frame.locals.size() + state.frame.stack.size() +
           depth * (depth + kOverhead + code_.max_locals);
  }

  Result<void> flow_to(Bci join, const State& state, Types stack) {
    if (join == std::ssize(code_.bytecode))
      return verification_.refuse("Control flow falls through the end of the code");
    auto [entry, changed] = states_.try_emplace(join);
    State& merged = entry->second;
    if (changed) {
      KILN_TRY(verification_.keep(size_of(state)));
      merged = {{state.frame.locals, {stack.begin(), stack.end()}, state.frame.this_uninitialized}, state.subroutines};
    } else {
      KILN_TRY(verification_.spend(size_of(merged) + size_of(state)));
      changed = KILN_TRY(merge_stack(merged.frame, stack, join));
      changed |= KILN_TRY(merge_locals(merged.frame, state.frame));
      changed |= merge_subroutines(merged.subroutines, state.subroutines);
    }
    if (changed) pending_.insert(join);
    return {};
  }

  Result<bool> merge_stack(Frame& merged, Types arriving, Bci join) {
    if (merged.stack.size() != arriving.size()) {
      return verification_.refuse_frame(concat("Paths to ", join, " have stacks of different depths"), merged);
    }
    bool changed = false;
    for (size_t slot = 0; slot < arriving.size(); ++slot) {
      const Type common = KILN_TRY(common_supertype(verification_, merged.stack[slot], arriving[slot]));
      if (common.is(Kind::Top) && !merged.stack[slot].is(Kind::Top)) {
        return verification_.refuse_frame(concat("Paths to ", join, " have mismatched types on the stack"), merged);
      }
      changed |= std::exchange(merged.stack[slot], common) != common;
    }
    return changed;
  }

  Result<bool> merge_locals(Frame& merged, const Frame& arriving) {
    bool changed = arriving.this_uninitialized && !std::exchange(merged.this_uninitialized, true);
    for (size_t slot = 0; slot < merged.locals.size(); ++slot) {
      const Type common = KILN_TRY(common_supertype(verification_, merged.locals[slot], arriving.local(slot)));
      changed |= std::exchange(merged.locals[slot], common) != common;
    }
    return changed;
  }

  Verification& verification_;
  const Code& code_;
  HandlerIndex handlers_;
  std::vector<bool> is_join_;
  std::map<Bci, State> states_;
  std::set<Bci> pending_;
  std::map<Bci, Subroutine> subroutines_;
  State state_;  // before the instruction at hand
};

}  // namespace

Result<void> infer_types(Verification& verification, const Layout& layout) {
  return TypeInference(verification).run(layout);
}

}  // namespace kiln::classfile
