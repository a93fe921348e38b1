#include "c1/builder/parser.h"

#include <algorithm>
#include <ranges>

#include "base/flags.h"
#include "c1/builder/early_exits.h"
#include "c1/simplify/stamps.h"
#include "classfile/descriptor.h"

namespace kiln::c1 {

namespace {

using classfile::Instruction;

constexpr float kAssumedIterations = 8;
constexpr size_t kLargestInterpretedFrame = 24 * kKB;  // deoptimisation must find room for it below the stack's limit

Node* parameter(Builder& builder, Type type, int slot, Stamp stamp = {}) {
  Node* node = builder.graph.new_node(Op::Parameter, type);
  node->bits = slot;
  node->stamp = stamp;
  return builder.add(node);
}

std::vector<Node*> parameters_of(Builder& builder, const Method& method) {
  std::vector<Node*> parameters;
  int slots = 0;
  if (!method.is_static()) {
    const Stamp receiver = both(declared_stamp(*method.holder), {.is_non_null = true});
    parameters.push_back(parameter(builder, Type::Reference, slots++, receiver));
  }
  for_each_parameter(method.descriptor.view(), [&](std::string_view descriptor) {
    const BasicType type = basic_type_of(descriptor.front());
    slots += slot_count(type);
    parameters.push_back(parameter(builder, type_of(type), slots - 1, declared_stamp(*method.holder, descriptor)));
  });
  return parameters;
}

Node* read_osr_slot(Builder& builder, Node* buffer, Type type, size_t slot) {
  const Place place{.offset = static_cast<int32_t>(slot * sizeof(Slot)),
                    .stored = basic_type_of("VIJFDJ"[static_cast<size_t>(type)]),
                    .region = Region::Anywhere};
  return builder.load(type, buffer, builder.zero(Type::Int), place);
}

}  // namespace

Result<void, Declined> build_graph(Graph& graph) {
  Method& method = *graph.request.method;
  if (method.frame_bytes > kLargestInterpretedFrame) return Declined{"too many locals"};
  const BytecodeFlow* flow = KILN_TRY(analyze_flow(graph.arena, method.code(), graph.request.osr_bci));
  Builder builder(graph);
  builder.block = graph.blocks.emplace_back(graph.new_block());
  builder.method = &method;
  Parser parser(builder, method, *flow, nullptr);
  if (graph.request.osr_bci) {
    parser.parse_for_osr();
  } else {
    parser.parse(parameters_of(builder, method));
  }
  if (builder.declined) return *builder.declined;
  graph.analyze_control_flow();
  return {};
}

Parser::Parser(Builder& graph_builder, Method& method, const BytecodeFlow& flow, Parser* caller)
    : builder(graph_builder),
      graph(builder.graph),
      method_(method),
      code_(method.code()),
      flow_(flow),
      caller_(caller),
      depth_(caller == nullptr ? 0 : caller->depth_ + 1),
      entry_frequency_(builder.frequency),
      entry_block_(builder.block),
      arrivals_(graph.arena.make_array<Arrivals*>(flow.blocks.size())),
      returns_(builder),
      frame_{graph.arena.make_array<Node*>(code_.max_locals + code_.max_stack), code_.max_locals, {}},
      block_(flow.blocks.front()) {
  graph.refer_to(*method.holder);
  if (builder.level() == Level::Profiled) recorded_ = &Profile::of(method);
  if (builder.level() == Level::Optimized) profile_ = method.history->profile.load(std::memory_order_acquire);
}

Node* Parser::parse(Values arguments) {
  enter(arguments);
  parse_blocks();
  return returns_.finish();
}

Node* Parser::parse_early_exits(Values arguments) {
  not_inlined_.emplace(builder);
  enter(arguments);
  parse_blocks();
  not_inlined_->finish();
  builder.method = &caller_->method_;
  builder.bci = caller_->bci_;
  Node* result = builder.is_reachable() ? caller_->call(method_, arguments) : nullptr;
  const std::string_view result_descriptor = for_each_parameter(method_.descriptor.view(), [](std::string_view) {});
  if (result != nullptr) result->stamp = declared_stamp(*method_.holder, result_descriptor);
  return returns_.finish(result);
}

void Parser::enter(Values arguments) {
  begin_instruction(0);
  int slots = 0;
  for (Node* argument : arguments) {
    slots += takes_two_slots(argument->type) ? 2 : 1;
    frame_.slots[slots - 1] = argument;
  }
  if (caller_ == nullptr) {
    State* state = new_state(0, frame_.top, Resume::AtEntry);
    poll(runtime_call<poll_at_entry>, state);
    spend(method_.budgets->invocations, runtime_call<invocation_budget_spent>, state);
  }
  if (recorded_ != nullptr && flow_.has_choices) count(recorded_->invocations);
  if (!method_.access.is_synchronized()) return;
  Node* object = method_.is_static() ? graph.object_constant(method_.holder->mirror) : arguments.front();
  for (const Parser* outer = caller_; outer != nullptr && flags.EliminateLocks; outer = outer->caller_) {
    is_lock_elided_ |= std::ranges::count(outer->frame_.locks, object) != 0;
  }
  lock(object, 0);
}

void Parser::parse_for_osr() {
  begin_instruction(*graph.request.osr_bci);
  Node* buffer = parameter(builder, Type::Long, 0);
  block_->live_in.for_each([&](size_t slot) {
    const Type type = type_at_entry(code_, flow_, static_cast<int>(slot));
    if (type == Type::Void) return builder.decline("the loop is in a subroutine");
    frame_.slots[slot] = read_osr_slot(builder, buffer, type, slot);
  });
  frame_.locks = graph.arena.make_array<Node*>(graph.request.osr_lock_count);
  for (size_t index = 0; index < frame_.locks.size(); ++index) {
    frame_.locks[index] = read_osr_slot(builder, buffer, Type::Reference, code_.max_locals + index);
  }
  poll(runtime_call<poll_at_entry>, state_before());
  parse_blocks();
}

// Only a cycle with several entries sends a frame back to an earlier block that is not a loop's header. That block is
// then translated once more.
void Parser::parse_blocks() {
  go_to(*block_, builder.suspend(), frame_);
  while (first_waiting_ < arrivals_.size() && !builder.declined) {
    block_ = flow_.blocks[first_waiting_];
    Arrivals* arrivals = arrivals_[first_waiting_++];
    if (arrivals == nullptr || arrivals->paths.empty()) continue;
    merge_arrivals(*arrivals);
    if (block_->is_loop_header) start_loop(*arrivals);
    parse_block();
  }
}

void Parser::go_to(const FlowBlock& target, const Path& path, Frame frame) {
  if (path.block == nullptr) return;
  if (not_inlined_ && !changes_nothing(method_, target)) return not_inlined_->add(path);
  for (int slot = 0; slot < code_.max_locals; ++slot) {
    if (!target.live_in.contains(slot)) frame.slots[slot] = nullptr;
  }
  Arrivals*& arrivals = arrivals_[target.order];
  if (arrivals == nullptr) arrivals = graph.arena.make<Arrivals>(graph.arena);
  if (!arrivals->frames.empty() && arrivals->frames.front().locks.size() != frame.locks.size()) {
    return builder.decline("unbalanced monitors");
  }
  if (arrivals->header != nullptr) return close_loop(*arrivals, path, frame);
  arrivals->paths.push_back(path);
  arrivals->frames.push_back(frame);
  first_waiting_ = std::min(first_waiting_, target.order);
}

void Parser::merge_arrivals(Arrivals& arrivals) {
  frame_ = arrivals.frames.front();
  if (arrivals.paths.size() == 1) {
    builder.resume(arrivals.paths.front());
  } else {
    builder.merge(arrivals.paths);
    const std::span<Node*> values = graph.arena.make_array<Node*>(arrivals.frames.size());
    const auto merge = [&](std::span<Node*> Frame::*part, size_t index) {
      std::ranges::transform(arrivals.frames, values.begin(), [&](const Frame& frame) { return (frame.*part)[index]; });
      (frame_.*part)[index] = builder.merge_values(values);
    };
    frame_.locks = graph.arena.copy(frame_.locks);
    for (int slot = 0; slot < frame_.top; ++slot) merge(&Frame::slots, slot);
    for (size_t index = 0; index < frame_.locks.size(); ++index) merge(&Frame::locks, index);
  }
  arrivals.paths.clear();
  arrivals.frames.clear();
}

void Parser::start_loop(Arrivals& arrivals) {
  builder.merge(std::array{builder.suspend()});
  arrivals.header = builder.block;
  builder.frequency *= kAssumedIterations;
  if (flow_.is_irreducible) arrivals.header->set_dominator(entry_block_);
  builder.memory.forget_if(graph.arena, [&](const Node* access) {
    return flow_.is_irreducible || !is_settled(access->place) || access->place.field->holder == method_.holder;
  });
  const auto make_phi = [&](Node*& value) {
    if (value != nullptr) value = graph.new_phi(arrivals.header, value->type, std::array{value});
  };
  for (int slot = 0; slot < frame_.top; ++slot) {
    if (flow_.is_irreducible || slot >= code_.max_locals || block_->assigned_in_loop.contains(slot)) {
      make_phi(frame_.slots[slot]);
    }
  }
  frame_.locks = graph.arena.copy(frame_.locks);
  std::ranges::for_each(frame_.locks, make_phi);
  arrivals.frames.push_back(copy_of(frame_));

  begin_instruction(block_->start);
  poll(runtime_call<poll_in_loop>, state_before());
  if (caller_ == nullptr && frame_.top == code_.max_locals) {
    spend(method_.budgets->back_edges, runtime_call<back_edge_budget_spent>, state_before());
  }
}

void Parser::close_loop(const Arrivals& arrivals, const Path& path, const Frame& frame) {
  graph.jump(path.block, arrivals.header);
  const auto add_inputs = [&](std::span<Node*> phis, std::span<Node*> values) {
    for (size_t index = 0; index < phis.size(); ++index) {
      Node* phi = phis[index];
      if (phi == nullptr || phi->block != arrivals.header) continue;
      if (values[index] == nullptr || values[index]->type != phi->type)
        return builder.decline("a local changes its type");
      graph.add_input(phi, values[index]);
    }
  };
  const Frame& header = arrivals.frames.front();
  add_inputs(header.slots.first(header.top), frame.slots);
  add_inputs(header.locks, frame.locks);
}

// A backward scan finds where each local is used for the last time, so that the frame holds only live ones.
void Parser::parse_block() {
  struct Step {
    Instruction instruction;
    bool ends_local;
  };
  List<Step> steps(&graph.arena);
  steps.reserve(block_->last - block_->start + 1);
  for_each_instruction(code_, *block_, [&](const Instruction& instruction) { steps.push_back({instruction, false}); });
  BitSet live(graph.arena, code_.max_locals);
  live.assign(block_->live_out);
  for (Step& step : steps | std::views::reverse) {
    const LocalAccess access = local_access(step.instruction);
    if (!access.reads && !access.writes) continue;
    step.ends_local = !live.contains(access.slot) && !block_->live_in_handlers.contains(access.slot);
    access.reads ? live.add(access.slot) : live.remove(access.slot);
  }

  for (const Step& step : steps) {
    if (!builder.is_reachable()) return;
    begin_instruction(step.instruction.bci());
    ends_local_ = step.ends_local;
    translate(step.instruction);
  }
  if (builder.is_reachable()) go_to(*block_->successors.front(), builder.suspend(), frame_);
}

void Parser::leave(Node* result) {
  if (frame_.locks.size() != (method_.access.is_synchronized() ? 1 : 0)) return builder.decline("unbalanced monitors");
  if (!frame_.locks.empty()) unlock(0);
  if (result != nullptr) result = builder.narrow(result, method_.result);
  if (caller_ != nullptr) return returns_.add(builder.suspend(), result);
  builder.end(graph.new_node(Op::Return, Type::Void, Values(&result, result == nullptr ? 0 : 1)));
}

void Parser::poll(RuntimeCall slow_path, State* state) {
  Node* node = graph.new_node(Op::Poll, Type::Void);
  node->function = address_of(slow_path);
  node->state = state;
  if (state->resume != Resume::AtEntry && outermost_catcher() != nullptr) node->trap = TrapReason::Exception;
  builder.add(node);
}

void Parser::spend(int32_t& budget, RuntimeCall slow_path, State* state) {
  if (recorded_ == nullptr) return;
  Node* node =
      graph.new_node(Op::Spend, Type::Void, {graph.pointer_constant(&budget), graph.pointer_constant(&method_)});
  node->function = address_of(slow_path);
  node->state = state;
  builder.add(node);
}

void Parser::count(uint32_t& counter) {
  Node* node = graph.new_node(Op::Count, Type::Void);
  node->bits = static_cast<int64_t>(address_of(&counter));
  builder.add(node);
}

void Parser::begin_instruction(Bci bci) {
  builder.method = &method_;
  builder.bci = bci_ = bci;
  top_before_ = frame_.top;
  state_before_ = state_in_call_ = nullptr;
}

Parser::Frame Parser::copy_of(const Frame& frame) const {
  return {graph.arena.copy(frame.slots), frame.top, frame.locks};
}

State* Parser::new_state(Bci bci, int top, Resume resume) const {
  std::span<Node*> locals = frame_.slots.first(code_.max_locals);
  const std::span<Node*> stack = frame_.slots.subspan(locals.size(), top - locals.size());
  while (!locals.empty() && locals.back() == nullptr) locals = locals.first(locals.size() - 1);
  const std::span<Node*> values = graph.arena.make_array<Node*>(locals.size() + stack.size() + frame_.locks.size());
  auto next = values.begin();
  for (const std::span<Node*> part : {locals, stack, frame_.locks}) next = std::ranges::copy(part, next).out;
  return graph.arena.make<State>(State{.method = &method_,
                                       .caller = caller_ == nullptr ? nullptr : caller_->state_in_call(),
                                       .values = values,
                                       .bci = bci,
                                       .local_count = static_cast<uint16_t>(locals.size()),
                                       .lock_count = static_cast<uint16_t>(frame_.locks.size()),
                                       .elided_locks = is_lock_elided_ ? 1U : 0U,
                                       .resume = resume});
}

State* Parser::state_before() {
  if (state_before_ == nullptr) state_before_ = new_state(bci_, top_before_, Resume::AtInstruction);
  return state_before_;
}

State* Parser::state_in_call() {
  if (state_in_call_ == nullptr) state_in_call_ = new_state(bci_, frame_.top, Resume::AfterCall);
  return state_in_call_;
}

void Parser::push(Node* value) {
  if (!builder.is_reachable()) return;
  if (takes_two_slots(value->type)) frame_.slots[frame_.top++] = nullptr;
  frame_.slots[frame_.top++] = value;
}

Node* Parser::pop() {
  Node* value = frame_.slots[frame_.top - 1];
  frame_.top -= takes_two_slots(value->type) ? 2 : 1;
  return value;
}

}  // namespace kiln::c1
