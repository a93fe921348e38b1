#include "classfile/verify/type_checking.h"

#include <algorithm>

#include "classfile/handler_index.h"
#include "classfile/stack_effect.h"
#include "classfile/verify/stack_map.h"
#include "classfile/verify/step.h"
#include "classfile/verify/subtyping.h"

namespace kiln::classfile {
namespace {

class TypeChecker {
 public:
  TypeChecker(Verification& verification, const Layout& layout, std::span<const DeclaredFrame> declared)
      : verification_(verification),
        layout_(layout),
        declared_(declared),
        handlers_(verification.code()),
        frame_(verification.entry_frame()) {}

  Result<void> run() {
    verification_.frame = &frame_;
    auto next_declared = declared_.begin();
    bool reached = true;  // by the instruction before
    for (Bci bci = 0; bci < std::ssize(verification_.code().bytecode); bci = verification_.instruction->next()) {
      const Instruction instruction = verification_.instruction_at(bci);
      verification_.instruction = instruction;
      if (next_declared != declared_.end() && next_declared->bci == bci) {
        if (reached) KILN_TRY(flow_to(bci, frame_, "instruction"));
        KILN_TRY(adopt(next_declared++->types));
      } else if (!reached) {
        return verification_.refuse("Expecting a stack map frame after an unconditional jump");
      }
      KILN_TRY(check_operands(verification_, layout_, instruction));
      KILN_TRY(check(instruction));
      reached = falls_through(instruction.opcode());
    }
    if (reached) return verification_.refuse("Control flow falls through the end of the code");
    return {};
  }

 private:
  Result<void> adopt(FrameView declared) {
    frame_.locals.assign(declared.locals.begin(), declared.locals.end());
    frame_.stack.assign(declared.stack.begin(), declared.stack.end());
    frame_.this_uninitialized = declared.this_uninitialized;
    locals_changed_ = true;
    return verification_.spend(declared.locals.size() + declared.stack.size());
  }

  Result<void> check(const Instruction& instruction) {
    const Flow flow = info(instruction.opcode()).flow;
    if (flow == Flow::Subroutine || flow == Flow::Ret)
      return verification_.refuse("Subroutines are not allowed in this class file version");
    const bool was_uninitialized = frame_.this_uninitialized;
    if (locals_changed_ || handlers_.starts_range(instruction.bci())) {
      KILN_TRY(check_handlers(instruction.bci(), was_uninitialized));
    }
    KILN_TRY(Step(verification_, frame_, instruction).run());
    locals_changed_ = is_local_store(instruction.opcode());
    if (Step::calls_constructor(verification_.pool, instruction)) {
      locals_changed_ = true;
      // A constructor can throw when the object is half made, so a handler must accept it in both states.
      KILN_TRY(check_handlers(instruction.bci(), was_uninitialized));
    }
    if (flow == Flow::Branch || flow == Flow::Jump) return check_jump(instruction.target());
    if (flow != Flow::Switch) return {};
    for (int index = 0; index < instruction.case_count(); ++index) {
      KILN_TRY(check_jump(instruction.switch_case(index).target));
    }
    return check_jump(instruction.default_target());
  }

  Result<void> check_handlers(Bci bci, bool this_uninitialized) {
    for (const Handler* handler : handlers_.covering(bci)) {
      const Type caught = verification_.caught_by(*handler);
      KILN_TRY(flow_to(handler->target, {frame_.locals, {&caught, 1}, this_uninitialized}, "exception handler"));
    }
    return {};
  }

  Result<void> check_jump(Bci target) { return flow_to(target, frame_, "branch target"); }

  Result<void> flow_to(Bci target, FrameView actual, const char* role) {
    constexpr size_t kStepsPerSearch = 16;
    const auto found = std::ranges::lower_bound(declared_, target, {}, &DeclaredFrame::bci);
    if (found == declared_.end() || found->bci != target) {
      return verification_.refuse("Expecting a stack map frame at ", role, ' ', target);
    }
    const FrameView expected = found->types;
    KILN_TRY(verification_.spend(kStepsPerSearch + std::max(actual.locals.size(), expected.locals.size()) +
                                 actual.stack.size()));
    const bool fits = actual.stack.size() == expected.stack.size() &&
                      KILN_TRY(are_assignable(actual.locals, expected.locals)) &&
                      KILN_TRY(are_assignable(actual.stack, expected.stack)) &&
                      (expected.this_uninitialized || !actual.this_uninitialized);
    if (fits) return {};
    frame_.stack = std::vector(actual.stack.begin(), actual.stack.end());  // for the message: a handler gets its own
    return verification_.refuse_frame(concat("Inconsistent stack map frame at ", role, ' ', target), expected);
  }

  Result<bool> are_assignable(Types from, Types to) {
    for (size_t index = 0; index < to.size(); ++index) {
      const Type actual = index < from.size() ? from[index] : Type{};
      if (actual != to[index] && !KILN_TRY(is_assignable(verification_, actual, to[index]))) return false;
    }
    return true;
  }

  Verification& verification_;
  const Layout& layout_;
  std::span<const DeclaredFrame> declared_;
  HandlerIndex handlers_;
  Frame frame_;
  bool locals_changed_ = true;  // since the handlers were last checked
};

}  // namespace

Result<void> check_types(Verification& verification, const Layout& layout) {
  Arena arena;
  return TypeChecker(verification, layout, KILN_TRY(read_stack_map(verification, layout, arena))).run();
}

}  // namespace kiln::classfile
