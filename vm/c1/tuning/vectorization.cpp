// Vectorises loops over arrays (Allen and Kennedy, "Automatic Translation of Fortran Programs to Vector Form", 1987).
//
// The loop must be one straight run of nodes, with no checks left in it, whose counter goes up or down by 1 and whose
// accesses are at the counter plus an invariant. One other phi may gather integers by a commuting operation; a
// floating sum may not be reordered. A VectorLoop node in front of the loop then does as many turns as fill whole
// vectors.
//
// A vector runs each node for several turns before the next node. That changes the result only if a later node of an
// earlier turn touches what an earlier node of a later turn does, and one of them writes. Any two arrays may be the
// same, so this is tested when the loop is entered, from the distance between their addresses.
#include <unordered_map>

#include "c1/lir/back_end.h"
#include "c1/tuning/simple_loop.h"
#include "c1/tuning/tuning.h"
#include "c1/tuning/vector_kernel.h"

namespace kiln::c1 {
namespace {

using Step = VectorKernel::Step;

constexpr int64_t kLargestLoop = 80;
constexpr int64_t kLargestConstantIndex = 1 << 20;

// The elements array[counter + (is_subtracted ? -shift : shift) + constant].
struct Stream {
  bool operator==(const Stream&) const = default;

  Node* array;
  Node* shift = nullptr;
  bool is_subtracted = false;
  uint8_t scale = 0;
};

class Vectorizer {
 public:
  Vectorizer(Graph& graph, const SimpleLoop& loop) : graph_(graph), loop_(loop), code_(graph) {
    code_.block = loop.loop->preheader();
  }

  // What it leaves in front of a loop that it gives up on is dead code.
  bool run() {
    if (!find_reduction() || !translate_stores() || (reduced_ != nullptr && !translate_reduction())) return false;
    if (streams_.empty() || streams_.size() > VectorKernel::kMostPointers) return false;
    const int element_bytes = 1 << streams_[0].scale;
    const bool packs = needs_only_low_bytes(element_bytes) && is_worth(VectorKernel::kVectorBytes / element_bytes);
    int_bytes_ = packs ? element_bytes : 4;
    lanes_ = VectorKernel::kVectorBytes / (packs ? element_bytes : widest_);
    if (!is_worth(lanes_) || !assign_registers()) return false;
    return add_vector_loop();
  }

 private:
  using Value = std::optional<uint8_t>;  // the number of the step that gives it

  bool is_outside(const Node* node) const { return is_invariant(*loop_.loop, node); }

  bool is_worth(int lanes) const { return loop_.expected_turns() >= static_cast<float>(lanes) * 1.5F; }

  // Java widens bytes and shorts to compute with them, but in these operations no high bit affects a lower one.
  bool needs_only_low_bytes(int bytes) const {
    static constexpr std::array kUpwards{Op::Parameter, Op::Add, Op::Sub, Op::And, Op::Or, Op::Xor};
    return bytes < 4 && reduced_ == nullptr && std::ranges::all_of(steps_, [&](const Step& step) {
             return step.type == Type::Int &&
                    (byte_size(step.stored) == bytes || std::ranges::count(kUpwards, step.op) != 0);
           });
  }

  bool find_reduction() {
    for (Node* phi : loop_.header()->phis) {
      if (phi != loop_.counter && (std::exchange(reduced_, phi) != nullptr || !is_integral(phi->type))) return false;
    }
    return true;
  }

  // Accesses keep their order. All else is translated when it is first needed.
  bool translate_stores() {
    for (const Block* block : loop_.blocks) {
      for (Node* node : block->nodes) {
        if (node->is(Op::Load) || node->is(Op::Store)) {
          if (!translate_access(node)) return false;
        } else if (!node->is(Op::Poll) && !is_repeatable(node)) {
          return false;
        }
      }
    }
    return true;
  }

  bool translate_access(Node* node) {
    const Place& place = node->place;
    if (place.region != Region::Element || place.stored == BasicType::Reference || place.is_ordered) return false;
    Stream stream{.array = node->input(0), .scale = place.scale};
    int64_t constant = 0;
    if (!is_outside(stream.array) || 1 << place.scale != byte_size(place.stored) ||
        !match_index(node->input(1), stream, constant))
      return false;
    if (std::ranges::count(streams_, stream) == 0) {
      streams_.push_back(stream);
      first_constants_.push_back(constant);
    }
    Step step{.op = node->op, .type = type_of(place.stored), .stored = place.stored};
    step.input = VectorKernel::kFirstPointer + (std::ranges::find(streams_, stream) - streams_.begin());
    step.offset = static_cast<int32_t>(place.offset + (constant << place.scale));
    if (node->is(Op::Load)) return (values_[node] = add_step(step, {})).has_value();
    Node* stored = node->input(2);
    if (place.scale >= 2) return add_step(step, {translate(stored)}).has_value();
    if (stored->is(Op::ToShort) || (stored->is(Op::ToByte) && place.scale == 0)) stored = stored->input(0);
    Node* mask = graph_.int_constant(place.scale == 0 ? 0xff : 0xffff);
    return add_step(step, {add_step({Op::And, Type::Int}, {translate(stored), translate(mask)})}).has_value();
  }

  bool match_index(const Node* index, Stream& stream, int64_t& constant) const {
    if (index == loop_.counter) return std::abs(constant) < kLargestConstantIndex;
    if (!index->is(Op::Add) && !index->is(Op::Sub)) return false;
    const size_t side = index->is(Op::Add) && is_outside(index->input(0)) ? 0 : 1;
    Node* shift = index->input(side);
    if (!is_outside(shift)) return false;
    if (shift->is_constant()) {
      constant += index->is(Op::Add) ? shift->bits : -shift->bits;
    } else {
      if (std::exchange(stream.shift, shift) != nullptr) return false;
      stream.is_subtracted = index->is(Op::Sub);
    }
    return match_index(index->input(1 - side), stream, constant);
  }

  Value add_step(Step step, std::initializer_list<Value> operands) {
    for (size_t index = 0; const Value operand : operands) {
      if (!operand) return std::nullopt;
      step.operands[index++] = *operand;
    }
    if (steps_.size() >= UINT8_MAX || step.type == Type::Reference) return std::nullopt;
    widest_ = std::max(widest_, takes_two_slots(step.type) ? 8 : 4);
    steps_.push_back(step);
    arities_.push_back(operands.size());
    return steps_.size() - 1;
  }

  Value translate(Node* node) {
    if (const auto known = values_.find(node); known != values_.end()) return known->second;
    if (node == loop_.counter) return values_[node] = add_step({Op::Phi, Type::Int}, {});
    if (!is_outside(node)) return values_[node] = translate_operation(node);
    invariants_.push_back(node);
    return values_[node] = add_step(
               {.op = Op::Parameter, .type = node->type, .input = static_cast<uint8_t>(invariants_.size() - 1)}, {});
  }

  Value translate_operation(Node* node) {
    if (node->inputs.empty() || !is_supported_in_vectors(*node)) return std::nullopt;
    const Type type = node->type;
    const Step step{.op = node->op, .type = type, .operand_type = node->input(0)->type, .condition = node->condition};
    const auto operand = [&](size_t index) { return translate(node->input(index)); };
    const auto constant = [&](int64_t bits) { return translate(graph_.constant_from_slot(type, bits)); };
    const int width = takes_two_slots(type) ? 64 : 32;
    const auto sign = static_cast<int64_t>(uint64_t{1} << (width - 1));
    switch (node->op) {
      case Op::Neg:
        return is_floating(type) ? add_step({Op::Xor, type}, {operand(0), constant(sign)})
                                 : add_step({Op::Sub, type}, {constant(0), operand(0)});
      case Op::Abs:
        return is_floating(type) ? add_step({Op::And, type}, {operand(0), constant(~sign)})
                                 : add_step(step, {operand(0)});
      case Op::ToByte:
      case Op::ToShort: {
        const Value count = constant(node->is(Op::ToByte) ? 24 : 16);
        return add_step({Op::Shr, type}, {add_step({Op::Shl, type}, {operand(0), count}), count});
      }
      case Op::Shl:
      case Op::Shr:
      case Op::Ushr:
        if (!is_outside(node->input(1))) return std::nullopt;
        return add_step(step,
                        {operand(0), translate(code_.convert(code_.binary(Op::And, node->input(1), width - 1), type))});
      case Op::Select:
        return add_step(step, {operand(0), operand(1), operand(2), operand(3)});
      default:
        return node->inputs.size() == 1 ? add_step(step, {operand(0)}) : add_step(step, {operand(0), operand(1)});
    }
  }

  // The accumulator starts from a value that changes nothing, and no other node may see it.
  bool translate_reduction() {
    const Node* update = reduced_->input(1);
    operation_ = update->is(Op::Select) ? Op::Add : update->is(Op::Sub) ? Op::Add : update->op;
    if (std::ranges::count(std::array{Op::Add, Op::And, Op::Or, Op::Xor, Op::Min, Op::Max}, operation_) == 0)
      return false;
    const Type type = reduced_->type;
    const bool is_idempotent = operation_ != Op::Add && operation_ != Op::Xor;
    invariants_.push_back(is_idempotent ? reduced_->input(0) : code_.zero(type));
    accumulator_ =
        add_step({.op = Op::Parameter, .type = type, .input = static_cast<uint8_t>(invariants_.size() - 1)}, {});
    total_ = accumulate(reduced_->input(1), kLargestLoop / 10);
    return total_ && total_ != accumulator_;
  }

  bool leads_to_phi(const Node* node, int depth) const {
    if (node == reduced_) return true;
    return depth > 0 && !is_outside(node) && !node->is(Op::Phi) && node->inputs.size() >= 2 &&
           std::ranges::any_of(node->inputs.last(2), [&](const Node* input) { return leads_to_phi(input, depth - 1); });
  }

  // Follows the one chain from the phi to its next value. A Select may choose between two such chains.
  Value accumulate(Node* node, int depth) {
    if (node == reduced_) return accumulator_;
    if (!leads_to_phi(node, depth) || !is_supported_in_vectors(*node)) return std::nullopt;
    const Step step{
        .op = node->op, .type = node->type, .operand_type = node->input(0)->type, .condition = node->condition};
    if (node->is(Op::Select)) {
      return add_step(step, {translate(node->input(0)), translate(node->input(1)),
                             accumulate(node->input(2), depth - 1), accumulate(node->input(3), depth - 1)});
    }
    if (!node->is(operation_) && !(node->is(Op::Sub) && operation_ == Op::Add)) return std::nullopt;
    const size_t side = node->is(Op::Sub) || leads_to_phi(node->input(0), depth - 1) ? 0 : 1;
    return add_step(step, {accumulate(node->input(side), depth - 1), translate(node->input(1 - side))});
  }

  // Values from the set-up keep their register. The others give it back after their last use.
  bool assign_registers() {
    std::vector<size_t> last_use(steps_.size());
    for (size_t index = 0; index < steps_.size(); ++index) {
      for (const uint8_t operand : std::span(steps_[index].operands).first(arities_[index])) last_use[operand] = index;
    }
    uint32_t taken = 0;
    const auto take = [&](Step& step) {
      step.result = std::countr_one(taken);
      taken |= 1U << step.result;
      register_count_ = std::max(register_count_, step.result + 1);
      return register_count_ <= VectorKernel::kMostRegisters;
    };
    for (Step& step : steps_) {
      if (step.op == Op::Parameter && !take(step)) return false;
    }
    for (size_t index = 0; index < steps_.size(); ++index) {
      Step& step = steps_[index];
      for (uint8_t& operand : std::span(step.operands).first(arities_[index])) {
        if (last_use[operand] == index && steps_[operand].op != Op::Parameter) taken &= ~(1U << steps_[operand].result);
        operand = steps_[operand].result;
      }
      if (index == total_) {
        step.result = steps_[*accumulator_].result;
      } else if (step.op != Op::Parameter && step.op != Op::Store && !take(step)) {
        return false;
      }
    }
    return true;
  }

  // The parts of an index may wrap round although their sum is in range, so the sum is taken in 32 bits first.
  Node* pointer_to_stream(const Stream& stream, int64_t constant) {
    Node* array = code_.reinterpret(stream.array, Type::Long);
    if (stream.shift == nullptr && code_.range_of(loop_.start).low + constant >= INT32_MIN) return array;
    Node* index = code_.binary(Op::Add, loop_.start, constant);
    if (stream.shift != nullptr) index = code_.binary(stream.is_subtracted ? Op::Sub : Op::Add, index, stream.shift);
    Node* unshifted = code_.binary(Op::Add, code_.convert(loop_.start, Type::Long), constant);
    Node* shift = code_.binary(Op::Sub, code_.convert(index, Type::Long), unshifted);
    return code_.binary(Op::Add, array, code_.binary(Op::Shl, shift, stream.scale));
  }

  // Gives 0 in place of `turns` if two accesses are too close.
  Node* unless_dependent(Node* turns, std::span<Node* const> inputs) {
    for (auto second = steps_.begin(); second != steps_.end(); ++second) {
      for (auto first = steps_.begin(); first != second; ++first) {
        if (byte_size(first->stored) != byte_size(second->stored) ||
            (first->op != Op::Store && second->op != Op::Store))
          continue;
        const Step &low = loop_.rises() ? *first : *second, &high = loop_.rises() ? *second : *first;
        Node* gap = code_.binary(Op::Add, code_.binary(Op::Sub, inputs[high.input], inputs[low.input]),
                                 high.offset - low.offset - 1);
        const Test is_close{Condition::Below, gap, graph_.long_constant(lanes_ * byte_size(low.stored) - 1)};
        turns = code_.select(is_close, code_.zero(Type::Long), turns);
      }
    }
    return turns;
  }

  bool add_vector_loop() {
    std::vector<Node*> inputs(VectorKernel::kFirstPointer);
    for (size_t index = 0; const Stream& stream : streams_)
      inputs.push_back(pointer_to_stream(stream, first_constants_[index++]));
    std::vector<Step> setup, body;
    for (Step step : steps_) {
      if (step.op == Op::Parameter) step.input += inputs.size();
      (step.op == Op::Parameter ? setup : body).push_back(step);
    }
    inputs.insert(inputs.end(), invariants_.begin(), invariants_.end());

    const bool rises = loop_.rises();
    Node *start = code_.convert(loop_.start, Type::Long), *limit = code_.convert(loop_.limit, Type::Long);
    Node* distance = code_.binary(Op::Add, code_.binary(Op::Sub, rises ? limit : start, rises ? start : limit),
                                  loop_.is_strict() ? 0 : 1);
    Node* turns = unless_dependent(code_.binary(Op::And, code_.binary(Op::Max, distance, int64_t{0}), -lanes_), inputs);
    if (turns->is_constant(0)) return false;
    Node* end = code_.binary(rises ? Op::Add : Op::Sub, start, turns);
    inputs[VectorKernel::kFrom] = code_.binary(Op::Sub, start, rises ? 0 : lanes_ - 1);
    inputs[VectorKernel::kTo] = code_.binary(Op::Sub, end, rises ? 0 : lanes_ - 1);
    inputs[VectorKernel::kInitial] = reduced_ != nullptr ? reduced_->input(0) : code_.zero(Type::Int);

    auto* kernel =
        graph_.arena.make<VectorKernel>(VectorKernel{lanes_, int_bytes_, rises, register_count_, streams_.size(),
                                                     graph_.arena.copy(setup), graph_.arena.copy(body)});
    Node* node = graph_.new_node(Op::VectorLoop, reduced_ != nullptr ? reduced_->type : Type::Void, inputs);
    node->bits = static_cast<int64_t>(address_of(kernel));
    code_.block->append(node);
    loop_.counter->inputs[0] = code_.convert(end, Type::Int);
    if (reduced_ != nullptr) {
      kernel->reduction = {operation_, steps_[*accumulator_].result};
      reduced_->inputs[0] = node;
    }
    loop_.expect_turns(static_cast<float>(lanes_) / 2);
    return true;
  }

  Graph& graph_;
  const SimpleLoop& loop_;
  Simplifier code_;

  std::unordered_map<const Node*, Value> values_;
  std::vector<Step> steps_;  // until registers are assigned, their operands are numbers of steps
  std::vector<size_t> arities_;
  std::vector<Stream> streams_;
  std::vector<int64_t> first_constants_;  // of some access to each stream
  std::vector<Node*> invariants_;
  int widest_ = 4;
  int lanes_ = 0;
  int int_bytes_ = 4;
  int register_count_ = 0;

  Node* reduced_ = nullptr;
  Op operation_ = Op::Add;
  Value accumulator_, total_;
};

}  // namespace

void vectorize_loops(Graph& graph) {
  if (!is_supported(Op::VectorLoop)) return;
  bool has_changed = false;
  for (const Loop* loop : graph.loops) {
    const std::optional<SimpleLoop> simple = SimpleLoop::of(graph, *loop);
    if (!simple || simple->blocks.size() != 2 || std::abs(simple->step->bits) != 1 || simple->size > kLargestLoop)
      continue;
    has_changed |= Vectorizer(graph, *simple).run();
  }
  if (has_changed) graph.analyze_control_flow();
}

}  // namespace kiln::c1
