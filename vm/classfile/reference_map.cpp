// A forward analysis with one bit per slot. Frames are kept only where control can arrive from elsewhere than the
// instruction before, and are intersected there; the code between two such joins is walked with a single frame.
// Verified code needs no finer types: an uninitialised object is a reference like any other.
#include "classfile/reference_map.h"

#include <map>
#include <set>
#include <vector>

#include "base/address_space.h"
#include "classfile/descriptor.h"
#include "classfile/handler_index.h"
#include "classfile/stack_effect.h"

namespace kiln::classfile {
namespace {

using Stack = std::vector<uint8_t>;  // 1 for a reference

// Of all the frames together. What javac writes needs a small part of this.
constexpr size_t kMostFrameBytes = 4 * kMB;

struct Frame {
  BitSet locals;
  Stack stack;
};

class Analysis {
 public:
  Analysis(const ConstantPool& pool, const MethodInfo& method)
      : pool_(pool),
        method_(method),
        code_(*method.code),
        is_join_(scratch_, code_.bytecode.size() + 1),
        handlers_(code_),
        frame_{BitSet(scratch_, code_.max_locals)} {}

  // Tells whether the analysis applies: the method is free of subroutines, and a frame for each join is affordable.
  bool find_joins() {
    bool plain = true;
    is_join_.add(0);
    for_each_instruction(code_.bytecode, [&](const Instruction& instruction) {
      plain &= info(instruction.opcode()).flow != Flow::Subroutine;
      instruction.for_each_successor([&](Bci successor) {
        if (successor != instruction.next() || !falls_through(instruction.opcode())) is_join_.add(successor);
      });
    });
    for (const Handler& handler : code_.handlers) is_join_.add(handler.target);
    size_t frame_bytes = 0;
    is_join_.for_each([&](size_t /*join*/) { frame_bytes += code_.max_locals / 8 + code_.max_stack; });
    return plain && frame_bytes <= kMostFrameBytes;
  }

  const Frame& frame_at(Bci bci) {
    enter_method();
    while (!pending_.empty()) walk(pending_.extract(pending_.begin()).value());
    const auto& [join, joined] = *std::prev(frames_.upper_bound(bci));
    load(joined);
    for (Instruction at(code_.bytecode, join); at.bci() < bci; at = {code_.bytecode, at.next()}) execute(at);
    return frame_;
  }

 private:
  void enter_method() {
    size_t slot = 0;
    if (!method_.access.is_static()) frame_.locals.add(slot++);
    for_each_parameter(method_.descriptor.view(), [&](std::string_view parameter) {
      const BasicType type = basic_type_of(parameter[0]);
      if (type == BasicType::Reference) frame_.locals.add(slot);
      slot += slot_count(type);
    });
    flow_to(0, frame_.stack);
  }

  void walk(Bci join) {
    load(frames_.at(join));
    bool handlers_behind = true;  // they need to hear only of locals that have ceased to be references
    for (Instruction instruction(code_.bytecode, join);; instruction = {code_.bytecode, instruction.next()}) {
      if (handlers_behind || handlers_.starts_range(instruction.bci())) flow_to_handlers(instruction.bci());
      handlers_behind = execute(instruction);
      instruction.for_each_successor([&](Bci successor) {
        if (is_join_.contains(successor)) flow_to(successor, frame_.stack);
      });
      if (!falls_through(instruction.opcode()) || is_join_.contains(instruction.next())) return;
    }
  }

  void load(const Frame& joined) {
    frame_.locals.assign(joined.locals);
    frame_.stack = joined.stack;
  }

  // Tells whether a local lost its reference.
  bool execute(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode();
    Stack& stack = frame_.stack;
    if (is_shuffle(opcode)) {
      shuffle(opcode, stack);
      return false;
    }
    const StackEffect effect = stack_effect(pool_, instruction);
    const bool lost = is_local_store(opcode) && store(instruction.local(), effect.popped);
    stack.resize(stack.size() - effect.popped);
    stack.insert(stack.end(), slot_count(effect.pushed), effect.pushed == BasicType::Reference ? 1 : 0);
    return lost;
  }

  bool store(int first, int slots) {
    if (frame_.stack.back() != 0) {
      frame_.locals.add(first);
      return false;
    }
    const int last = first + slots - 1;
    const bool lost = frame_.locals.contains(first) || frame_.locals.contains(last);
    frame_.locals.remove(first);
    frame_.locals.remove(last);
    return lost;
  }

  void flow_to_handlers(Bci bci) {
    for (const Handler* handler : handlers_.covering(bci)) flow_to(handler->target, only_exception_);
  }

  void flow_to(Bci join, const Stack& stack) {
    auto [entry, changed] = frames_.try_emplace(join);
    Frame& joined = entry->second;
    if (changed) {
      joined = {BitSet(scratch_, code_.max_locals), stack};
      joined.locals.assign(frame_.locals);
    }
    changed |= joined.locals.retain_all(frame_.locals);
    for (size_t slot = 0; slot < stack.size(); ++slot) {
      changed |= joined.stack[slot] > stack[slot];
      joined.stack[slot] &= stack[slot];
    }
    if (changed) pending_.insert(join);
  }

  const ConstantPool& pool_;
  const MethodInfo& method_;
  const Code& code_;
  const Stack only_exception_{1};
  Arena scratch_;
  BitSet is_join_;
  HandlerIndex handlers_;
  Frame frame_;
  std::map<Bci, Frame> frames_;
  std::set<Bci> pending_;
};

}  // namespace

ReferenceMap reference_map_at(const ConstantPool& pool, const MethodInfo& method, Bci bci, Arena& arena) {
  Analysis analysis(pool, method);
  if (!analysis.find_joins()) return {.ambiguous = true};
  const Frame& frame = analysis.frame_at(bci);
  const size_t locals = method.code->max_locals;
  ReferenceMap map{static_cast<int>(frame.stack.size()), BitSet(arena, locals + method.code->max_stack)};
  frame.locals.for_each([&](size_t slot) { map.references.add(slot); });
  for (size_t slot = 0; slot < frame.stack.size(); ++slot) {
    if (frame.stack[slot] != 0) map.references.add(locals + slot);
  }
  return map;
}

}  // namespace kiln::classfile
