// Vectorises loops over arrays (Allen and Kennedy, "Automatic Translation of Fortran Programs to Vector Form", 1987).
//
// The loop must be one straight run of nodes, with no checks left in it, whose counter goes up or down by 1. Other phis
// may gather integers by an operation that commutes; a floating sum may not be reordered. A VectorLoop node in front of
// the loop then does as many turns as fill whole vectors. A node has one value, so a loop that gathers several gets one
// node for each, which is right as long as it stores nothing.
//
// A vector runs each node for several turns before the next node. That changes the result only if a later node of an
// earlier turn touches what an earlier node of a later turn does, and one of them writes. Any two arrays may be the
// same, so this is tested when the loop is entered, from the distance between their addresses.
#include <algorithm>

#include "c1/lir/back_end.h"
#include "c1/tuning/kernel_builder.h"
#include "c1/tuning/tuning.h"

namespace kiln::c1 {
namespace {

using Step = VectorKernel::Step;

constexpr int64_t kLargestLoop = 80;
constexpr size_t kMostReductions = 4;

bool is_candidate(const SimpleLoop& loop) {
  if (loop.blocks.size() != 2 || std::abs(loop.step->bits) != 1 || loop.size > kLargestLoop) return false;
  if (loop.header()->phis.size() - 1 > (loop.writes ? 1 : kMostReductions)) return false;
  const auto is_plain = [](const Node* node) {
    if (node->is(Op::Load) || node->is(Op::Store)) return !node->place.is_ordered;
    return node->is(Op::Poll) || is_repeatable(node);
  };
  return std::ranges::all_of(loop.blocks,
                             [&](const Block* block) { return std::ranges::all_of(block->nodes, is_plain); });
}

// What it leaves in front of a loop that it gives up on is dead code.
class Vectorizer {
 public:
  Vectorizer(Graph& graph, const SimpleLoop& loop) : loop_(loop), code_(graph) { code_.block = loop.loop->preheader(); }

  bool run() {
    for (Node* phi : loop_.header()->phis) {
      if (phi != loop_.counter && (!is_integral(phi->type) || !add_job(phi))) return false;
    }
    if (jobs_.empty() && !add_job(nullptr)) return false;

    start_ = widen(loop_.start);
    Node* turns = count_turns();
    if (loop_.writes) turns = unless_dependent(turns, jobs_[0]);
    if (turns->is_constant(0)) return false;
    Node* end = code_.binary(loop_.rises() ? Op::Add : Op::Sub, start_, turns);
    for (Job& job : jobs_) add_vector_loop(job, end);
    loop_.counter->inputs[0] = code_.convert(end, Type::Int);
    loop_.expect_turns(static_cast<float>(lanes_) / 2);
    return true;
  }

 private:
  struct Job {
    const Stream& stream_of(const Step& access) const { return streams[access.input - VectorKernel::kFirstPointer]; }

    const VectorKernel* kernel;
    Node* reduced;
    std::vector<Node*> inputs;
    std::vector<Stream> streams;
  };

  Node* widen(Node* value) { return code_.convert(value, Type::Long); }

  bool add_job(Node* reduced) {
    const std::optional<KernelPlan> plan = plan_kernel(code_, loop_, reduced);
    if (!plan || std::ranges::all_of(plan->streams, &Stream::is_uniform)) return false;
    std::vector<Node*> inputs(VectorKernel::kFirstPointer);
    for (const Stream& stream : plan->streams) inputs.push_back(pointer_to_stream(stream));
    inputs.insert(inputs.end(), plan->invariants.begin(), plan->invariants.end());
    jobs_.push_back({plan->kernel, reduced, std::move(inputs), plan->streams});
    lanes_ = std::max(lanes_, plan->kernel->lanes);
    return true;
  }

  Node* pointer_to_stream(const Stream& stream) {
    Node* array = code_.reinterpret(stream.array, Type::Long);
    return code_.binary(Op::Add, array, code_.binary(Op::Shl, shift_of(stream), stream.scale));
  }

  // The parts of an index may wrap round although their sum is in range, so the sum is taken in 32 bits first.
  Node* shift_of(const Stream& stream) {
    if (stream.is_uniform) return widen(stream.shift);
    if (stream.shift == nullptr && code_.range_of(loop_.start).low + stream.constant >= INT32_MIN)
      return code_.zero(Type::Long);
    Node* index = code_.binary(Op::Add, loop_.start, stream.constant);
    if (stream.shift != nullptr) index = code_.binary(stream.is_subtracted ? Op::Sub : Op::Add, index, stream.shift);
    return code_.binary(Op::Sub, widen(index), code_.binary(Op::Add, widen(loop_.start), stream.constant));
  }

  // Rounded down to whole vectors.
  Node* count_turns() {
    Node* limit = widen(loop_.limit);
    Node* distance = loop_.rises() ? code_.binary(Op::Sub, limit, start_) : code_.binary(Op::Sub, start_, limit);
    Node* turns = code_.binary(Op::Max, code_.binary(Op::Add, distance, loop_.is_strict() ? 0 : 1), int64_t{0});
    return code_.binary(Op::And, turns, -lanes_);
  }

  // Gives 0 in place of `turns` if two accesses may meet in the wrong order.
  Node* unless_dependent(Node* turns, const Job& job) {
    Node* safe_turns = turns;
    const std::span<const Step> steps = job.kernel->body;
    for (size_t index = 0; const Step& second : steps) {
      for (const Step& first : steps.first(index++)) {
        if (byte_size(first.stored) != byte_size(second.stored) || (first.op != Op::Store && second.op != Op::Store))
          continue;
        if (are_in_step(job, first, second)) continue;
        const Test meets = first.is_uniform    ? is_overwritten(job, first, second, turns)
                           : second.is_uniform ? is_overwritten(job, second, first, turns)
                           : loop_.rises()     ? is_within_vector(job, first, second)
                                               : is_within_vector(job, second, first);
        safe_turns = code_.select(meets, code_.zero(Type::Long), safe_turns);
      }
    }
    return safe_turns;
  }

  // Accesses at one index meet only within a turn, whichever arrays they have.
  static bool are_in_step(const Job& job, const Step& first, const Step& second) {
    Stream moved = job.stream_of(first);
    moved.array = job.stream_of(second).array;
    return first.offset == second.offset && moved.is_like(job.stream_of(second)) && !moved.is_uniform;
  }

  // In bytes, with the counter at 0.
  Node* distance(const Job& job, const Step& from, const Step& to) {
    return code_.binary(Op::Add, code_.binary(Op::Sub, job.inputs[to.input], job.inputs[from.input]),
                        to.offset - from.offset);
  }

  // 0 < high - low < the size of a vector
  Test is_within_vector(const Job& job, const Step& low, const Step& high) {
    return {Condition::Below, code_.binary(Op::Sub, distance(job, low, high), 1),
            code_.graph.long_constant(lanes_ * byte_size(low.stored) - 1)};
  }

  // Whether any of the turns stores into the uniform element.
  Test is_overwritten(const Job& job, const Step& uniform, const Step& store, Node* turns) {
    Node* counter =
        code_.binary(Op::Shr, distance(job, store, uniform), std::countr_zero<unsigned>(byte_size(store.stored)));
    return {Condition::Below,
            loop_.rises() ? code_.binary(Op::Sub, counter, start_) : code_.binary(Op::Sub, start_, counter), turns};
  }

  void add_vector_loop(Job& job, Node* end) {
    const int64_t first_lane = loop_.rises() ? 0 : 1 - job.kernel->lanes;
    job.inputs[VectorKernel::kFrom] = code_.binary(Op::Add, start_, first_lane);
    job.inputs[VectorKernel::kTo] = code_.binary(Op::Add, end, first_lane);
    job.inputs[VectorKernel::kInitial] = job.reduced != nullptr ? job.reduced->input(0) : code_.zero(Type::Int);
    Node* node =
        code_.graph.new_node(Op::VectorLoop, job.reduced != nullptr ? job.reduced->type : Type::Void, job.inputs);
    node->bits = static_cast<int64_t>(address_of(job.kernel));
    code_.block->append(node);
    if (job.reduced != nullptr) job.reduced->inputs[0] = node;
  }

  const SimpleLoop& loop_;
  Simplifier code_;
  std::vector<Job> jobs_;
  int lanes_ = 0;          // the most of any job
  Node* start_ = nullptr;  // as a Long
};

}  // namespace

void vectorize_loops(Graph& graph) {
  if (!is_supported(Op::VectorLoop)) return;
  bool has_changed = false;
  for (const Loop* loop : graph.loops) {
    const std::optional<SimpleLoop> simple = SimpleLoop::of(graph, *loop);
    if (simple && is_candidate(*simple)) has_changed |= Vectorizer(graph, *simple).run();
  }
  if (has_changed) graph.analyze_control_flow();
}

}  // namespace kiln::c1
