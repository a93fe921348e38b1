#include "c1/tuning/kernel_builder.h"

#include <algorithm>
#include <unordered_map>

#include "c1/lir/back_end.h"

namespace kiln::c1 {
namespace {

using Step = VectorKernel::Step;

constexpr int64_t kLargestConstantIndex = 1 << 20;
constexpr int kLongestReductionChain = 8;

class KernelBuilder {
 public:
  KernelBuilder(Simplifier& code, const SimpleLoop& loop, Node* reduced)
      : graph_(code.graph), code_(code), loop_(loop), reduced_(reduced) {}

  std::optional<KernelPlan> run() && {
    if (!translate_stores() || (reduced_ != nullptr && !translate_reduction())) return std::nullopt;
    if (streams_.empty() || streams_.size() > VectorKernel::kMostPointers) return std::nullopt;
    const int element_bytes = 1 << streams_[0].scale;
    const bool packs = needs_only_low_bytes(element_bytes) && is_worth(VectorKernel::kVectorBytes / element_bytes);
    const int lanes = VectorKernel::kVectorBytes / (packs ? element_bytes : widest_);
    if (!is_worth(lanes) || !assign_registers()) return std::nullopt;

    std::vector<Step> setup, body;
    for (Step step : steps_) {
      if (step.op == Op::Parameter) step.input += VectorKernel::kFirstPointer + streams_.size();
      (step.op == Op::Parameter ? setup : body).push_back(step);
    }
    Arena& arena = graph_.arena;
    auto* kernel =
        arena.make<VectorKernel>(VectorKernel{lanes, packs ? element_bytes : 4, loop_.rises(), register_count_,
                                              streams_.size(), arena.copy(setup), arena.copy(body)});
    if (reduced_ != nullptr) kernel->reduction = {operation_, steps_[*accumulator_].result};
    return KernelPlan{kernel, std::move(streams_), std::move(invariants_)};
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

  // In a loop that stores, accesses keep their order. All else is translated when it is first needed.
  bool translate_stores() {
    if (!loop_.writes) return true;
    for (const Block* block : loop_.blocks) {
      for (Node* node : block->nodes) {
        if (node->is(Op::Load) && !translate(node)) return false;
        if (node->is(Op::Store) && !translate_store(node)) return false;
      }
    }
    return true;
  }

  std::optional<Step> step_for_access(const Node* node) {
    const Place& place = node->place;
    Stream stream{.array = node->input(0), .scale = place.scale};
    if (place.region != Region::Element || !is_outside(stream.array) || 1 << place.scale != byte_size(place.stored))
      return std::nullopt;
    if (node->is(Op::Load) && is_outside(node->input(1)) && place.scale >= 2) {
      stream.is_uniform = true;
      stream.shift = node->input(1);
    } else if (!match_index(node->input(1), stream)) {
      return std::nullopt;
    }
    const auto number =
        std::ranges::find_if(streams_, [&](const Stream& known) { return known.is_like(stream); }) - streams_.begin();
    if (number == std::ssize(streams_)) streams_.push_back(stream);
    return Step{.op = node->op,
                .type = type_of(place.stored),
                .input = static_cast<uint8_t>(VectorKernel::kFirstPointer + number),
                .stored = place.stored,
                .is_uniform = stream.is_uniform,
                .offset = static_cast<int32_t>(place.offset + (stream.constant << place.scale))};
  }

  Value translate_store(const Node* node) {
    const std::optional<Step> step = step_for_access(node);
    if (!step) return std::nullopt;
    const int bytes = byte_size(step->stored);
    Node* stored = node->input(2);
    if (bytes >= 4) return add_step(*step, {translate(stored)});
    if (stored->is(Op::ToShort) || (stored->is(Op::ToByte) && bytes == 1)) stored = stored->input(0);
    Node* mask = graph_.int_constant(bytes == 1 ? 0xff : 0xffff);
    return add_step(*step, {add_step({Op::And, Type::Int}, {translate(stored), translate(mask)})});
  }

  bool match_index(const Node* index, Stream& stream) const {
    if (index == loop_.counter) return std::abs(stream.constant) < kLargestConstantIndex;
    if (!index->is(Op::Add) && !index->is(Op::Sub)) return false;
    const size_t side = index->is(Op::Add) && is_outside(index->input(0)) ? 0 : 1;
    Node* shift = index->input(side);
    if (!is_outside(shift)) return false;
    if (shift->is_constant()) {
      stream.constant += index->is(Op::Add) ? shift->bits : -shift->bits;
    } else {
      if (std::exchange(stream.shift, shift) != nullptr) return false;
      stream.is_subtracted = index->is(Op::Sub);
    }
    return match_index(index->input(1 - side), stream);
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
    return values_[node] = broadcast(node);
  }

  Value broadcast(Node* invariant) {
    invariants_.push_back(invariant);
    return add_step(
        {.op = Op::Parameter, .type = invariant->type, .input = static_cast<uint8_t>(invariants_.size() - 1)}, {});
  }

  Value translate_operation(Node* node) {
    if (node->is(Op::Load)) {
      const std::optional<Step> load = step_for_access(node);
      return load ? add_step(*load, {}) : std::nullopt;
    }
    if (node->inputs.empty() || !is_supported_in_vectors(*node)) return std::nullopt;
    const Type type = node->type;
    const Step step{.op = node->op, .type = type, .operand_type = node->input(0)->type, .condition = node->condition};
    const auto operand = [&](size_t index) { return translate(node->input(index)); };
    const auto constant = [&](int64_t bits) { return translate(graph_.constant_from_slot(type, bits)); };
    const int width = width_of(type);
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
    const bool is_idempotent = operation_ != Op::Add && operation_ != Op::Xor;
    accumulator_ = broadcast(is_idempotent ? reduced_->input(0) : code_.zero(reduced_->type));
    total_ = accumulate(reduced_->input(1), kLongestReductionChain);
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

  Graph& graph_;
  Simplifier& code_;
  const SimpleLoop& loop_;

  std::unordered_map<const Node*, Value> values_;
  std::vector<Step> steps_;  // until registers are assigned, their operands are numbers of steps
  std::vector<size_t> arities_;
  std::vector<Stream> streams_;
  std::vector<Node*> invariants_;
  int widest_ = 4;
  int register_count_ = 0;

  Node* reduced_;
  Op operation_ = Op::Add;
  Value accumulator_, total_;
};

}  // namespace

std::optional<KernelPlan> plan_kernel(Simplifier& code, const SimpleLoop& loop, Node* reduced) {
  return KernelBuilder(code, loop, reduced).run();
}

}  // namespace kiln::c1
