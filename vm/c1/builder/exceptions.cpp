// Checks, and the way from a throw to its handler.
//
// Both start as guesses. A check is a Guard until it has failed, and only then gets code that throws. A call in a try
// range has no edge to the handlers until an exception has come by; till then, one deoptimises the frame. So most
// handlers are never compiled, and do not keep objects from being taken apart.
#include "c1/builder/parser.h"
#include "runtime/errors.h"
#include "runtime/loading/resolution.h"

namespace kiln::c1 {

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
  call_runtime(Type::Void, raise, arguments, Throws::Always);
  builder.end(graph.new_node(Op::Unreachable, Type::Void));
  builder.resume(passed);
}

void Parser::check_not_null(Node* object) {
  if (builder.stamp_of(object).is_non_null) return;
  check({Condition::NotEqual, object, builder.zero(Type::Reference)}, TrapReason::NullCheck,
        runtime_call<raise_null_pointer>);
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
  dispatch(exception);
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

// JVMS 2.10
void Parser::dispatch(Node* exception) {
  const Parser* outermost = outermost_catcher();
  for (const FlowBlock::Catch& each : block_->catches) {
    if (!builder.is_reachable()) return;
    Path caught;
    if (each.type == PoolIndex::None) {
      caught = builder.suspend();
    } else if (const Class* type = try_resolve_class(*method_.holder, each.type)) {
      caught = builder.fork({Condition::Subtype, builder.class_of(exception), graph.class_constant(*type)}, 0.5F);
    } else {
      return throw_out(exception, TrapReason::Exception);
    }
    Frame frame = copy_of(frame_);
    frame.top = code_.max_locals + 1;
    frame.slots[code_.max_locals] = exception;
    go_to(*each.handler, caught, frame);
  }
  if (outermost == nullptr || outermost == this) return throw_out(exception, TrapReason::None);
  for (size_t index = frame_.locks.size(); index-- > 0;) unlock(index);
  caller_->dispatch(exception);
}

void Parser::throw_out(Node* exception, TrapReason trap) {
  Node* node = graph.new_node(Op::Throw, Type::Void, {exception});
  node->trap = trap;
  node->state = new_state(bci_, code_.max_locals, Resume::AtInstruction);
  builder.end(node);
}

}  // namespace kiln::c1
