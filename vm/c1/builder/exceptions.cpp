// Checks, and the way from a throw to its handler.
//
// Both start as guesses. A check is a Guard until it has failed, and only then gets code that throws. A call in a try
// range has no edge to the handlers until an exception has come by; till then, one deoptimises the frame. So most
// handlers are never compiled, and do not keep objects from being taken apart.
//
// A failed check whose handler never looks at the exception jumps there without making one.
#include "c1/builder/parser.h"
#include "runtime/errors.h"
#include "runtime/loading/resolution.h"

namespace kiln::c1 {

namespace {

// Null if that is not known.
Class* class_raised_by(RuntimeCall raise) {
  static constexpr std::pair<RuntimeCall, Error> kRaised[] = {
      {brief_call<raise_null_pointer>, Error::NullPointerException},
      {brief_call<raise_bad_index>, Error::ArrayIndexOutOfBoundsException},
      {brief_call<raise_division_by_zero>, Error::ArithmeticException},
      {brief_call<raise_bad_cast>, Error::ClassCastException},
      {brief_call<raise_bad_array_store>, Error::ArrayStoreException}};
  const auto* found = std::ranges::find(kRaised, raise, &std::pair<RuntimeCall, Error>::first);
  return found == std::end(kRaised) ? nullptr : raised_class(found->second);
}

// Whether the handler begins by dropping the exception, or by storing it in a local that nothing reads.
bool drops_exception(const classfile::Code& code, const FlowBlock& handler) {
  const classfile::Instruction first(code.bytecode, handler.start);
  const LocalAccess store = local_access(first);
  if (!store.writes || store.reads) return first.opcode() == Opcode::pop;
  bool is_read = handler.live_out.contains(store.slot) || handler.live_in_handlers.contains(store.slot);
  for_each_instruction(code, handler, [&](const classfile::Instruction& instruction) {
    const LocalAccess access = local_access(instruction);
    is_read |= access.reads && access.slot == store.slot;
  });
  return !is_read;
}

}  // namespace

int count_traps(const Method& method, TrapReason reason) {
  int count = 0;
  for (const MethodHistory::Trap* trap = method.history->traps; trap != nullptr; trap = trap->next) {
    if (trap->reason == reason) ++count;
  }
  return count;
}

void Parser::guard(Test test, TrapReason reason) {
  if (builder.is_reachable()) builder.guard(test, reason, state_before());
}

void Parser::check(Test test, TrapReason reason, RuntimeCall raise, std::initializer_list<Node*> arguments) {
  if (may_guess(reason)) return guard(test, reason);
  const Path passed = builder.fork(test, 1 - kRare);
  if (const Class* thrown = class_raised_by(raise); thrown != nullptr && is_ignored(*thrown)) {
    dispatch(builder.zero(Type::Reference), graph.class_constant(*thrown));
  } else {
    call_runtime(Type::Void, raise, arguments, Throws::Always);
    builder.end(graph.new_node(Op::Unreachable, Type::Void));
  }
  builder.resume(passed);
}

void Parser::check_not_null(Node* object) {
  if (builder.stamp_of(object).is_non_null) return;
  check({Condition::NotEqual, object, builder.zero(Type::Reference)}, TrapReason::NullCheck,
        brief_call<raise_null_pointer>);
}

Node* Parser::call_runtime(Type result, RuntimeCall function, std::initializer_list<Node*> arguments, Throws throws) {
  Node* node = graph.new_node(Op::CallRuntime, result, arguments);
  node->function = address_of(function);
  return add_safepoint(node, state_before(), throws);
}

Node* Parser::call_leaf(Op op, Type result, CodeAddress function, std::initializer_list<Node*> arguments) {
  Node* node = graph.new_node(op, result, arguments);
  node->function = function;
  return builder.add(node);
}

Node* Parser::add_safepoint(Node* node, State* state, Throws throws) {
  node->state = state;
  builder.add(node);
  if (!builder.is_reachable() || outermost_catcher() == nullptr) return node;
  if (!expects_exception(throws)) {
    node->trap = TrapReason::Exception;
    return node;
  }
  const float probability = throws == Throws::Always ? 1 - kRare : 0.01F;
  graph.end_block(builder.block, graph.new_node(Op::Try, Type::Void));
  const Path returned = builder.add_successor(1 - probability);
  builder.resume(builder.add_successor(probability));
  Node* exception = builder.emit(Op::Caught, Type::Reference);
  exception->stamp.is_non_null = true;
  dispatch(exception, builder.class_of(exception));
  builder.resume(returned);
  return node;
}

// The last of this activation and its callers that stands in a try range.
Parser* Parser::outermost_catcher() {
  Parser* outermost = nullptr;
  for (Parser* active = this; active != nullptr; active = active->caller_) {
    if (!active->block_->catches.empty()) outermost = active;
  }
  return outermost;
}

// One exception in a method speaks for all its calls, or each would cost a compilation.
bool Parser::expects_exception(Throws throws) const {
  if (throws != Throws::Sometimes) return throws == Throws::Always || !may_guess(TrapReason::Exception);
  return count_traps(method_, TrapReason::Exception) != 0 || (caller_ != nullptr && caller_->expects_exception(throws));
}

// Whether this compilation holds the handler of such an exception, and that has no use for it.
bool Parser::is_ignored(const Class& thrown) const {
  for (const FlowBlock::Catch& each : block_->catches) {
    const Class* type = each.type == PoolIndex::None ? &thrown : try_resolve_class(*method_.holder, each.type);
    if (type == nullptr) return false;
    if (thrown.is_subtype_of(*type)) return drops_exception(code_, *each.handler);
  }
  return caller_ != nullptr && caller_->is_ignored(thrown);
}

// JVMS 2.10
void Parser::dispatch(Node* exception, Node* thrown) {
  const Parser* outermost = outermost_catcher();
  for (const FlowBlock::Catch& each : block_->catches) {
    if (!builder.is_reachable()) return;
    Path caught;
    if (each.type == PoolIndex::None) {
      caught = builder.suspend();
    } else if (const Class* type = try_resolve_class(*method_.holder, each.type)) {
      caught = builder.fork({Condition::Subtype, thrown, graph.class_constant(*type)}, 0.5F);
    } else {
      return throw_out(exception, TrapReason::Exception);
    }
    Frame frame = copy_of(frame_);
    frame.top = code_.max_locals + 1;
    frame.slots[code_.max_locals] = exception;
    go_to(*each.handler, caught, frame);
  }
  if (!builder.is_reachable()) return;
  if (outermost == nullptr || outermost == this) return throw_out(exception, TrapReason::None);
  for (size_t index = frame_.locks.size(); index-- > 0;) unlock(index);
  caller_->dispatch(exception, thrown);
}

void Parser::throw_out(Node* exception, TrapReason trap) {
  Node* node = graph.new_node(Op::Throw, Type::Void, {exception});
  node->trap = trap;
  node->state = new_state(bci_, code_.max_locals, Resume::AtInstruction);
  builder.end(node);
}

}  // namespace kiln::c1
