// Synchronized blocks and methods.
#include "c1/builder/parser.h"

namespace kiln::c1 {

// A thread may be deoptimised while it waits for the lock, and goes on with the lock taken.
void Parser::lock(Node* object, Bci resume_at) {
  const std::span<Node*> locks = graph.arena.make_array<Node*>(frame_.locks.size() + 1);
  std::ranges::copy(frame_.locks, locks.begin());
  locks.back() = object;
  frame_.locks = locks;
  if (is_lock_elided_ && locks.size() == 1) return;
  Node* node = graph.new_node(Op::Lock, Type::Void, {object});
  node->state = new_state(resume_at, frame_.top, Resume::AtInstruction);
  builder.add(node);
}

// Releasing a lock never stops at a safepoint, so its state only names the place.
void Parser::unlock(size_t index) {
  if (is_lock_elided_ && index == 0) return;
  Node* node = graph.new_node(Op::Unlock, Type::Void, {frame_.locks[index]});
  node->state = graph.arena.make<State>(State{.method = graph.request.method, .bci = caller_ == nullptr ? bci_ : 0});
  builder.add(node);
}

void Parser::exit_monitor() {
  Node* object = pop();
  if (frame_.locks.size() <= (method_.access.is_synchronized() ? 1 : 0) || !may_guess(TrapReason::Unreached)) {
    return builder.decline("unbalanced monitors");
  }
  guard({Condition::Equal, object, frame_.locks.back()}, TrapReason::Unreached);
  unlock(frame_.locks.size() - 1);
  frame_.locks = frame_.locks.first(frame_.locks.size() - 1);
}

}  // namespace kiln::c1
