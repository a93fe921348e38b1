// Resolution: from intervals to places and moves.
//
// Where one interval of a value ends and the next begins within a block, a move joins them. The scan saw the blocks as
// a straight line, so on each edge the places at its two ends are compared, and phis become moves there too.
//
// A value never changes, so a store is needless if every path to it has found the value in its slot already. And if the
// definition runs less often than the remaining stores do together, the value is stored there instead.
#include <algorithm>
#include <ranges>

#include "c1/lir/register_allocation.h"

namespace kiln::c1::lir {
namespace {

// Most questions are about the interval that was asked for last.
class PlaceFinder {
 public:
  explicit PlaceFinder(const Lifetimes& lifetimes) : lifetimes_(lifetimes), last_(lifetimes.values.size()) {}

  Place at(VReg value, Position position) {
    Window& window = last_[value.id];
    if (window.contains(position)) return window.place;
    const auto& intervals = lifetimes_[value].intervals;
    const auto next = std::ranges::upper_bound(intervals, position, {}, &Interval::from);
    window = {next[-1].from, next == intervals.end() ? kNever : next->from, next[-1].place};
    return window.place;
  }

  // For a glance at a distant position.
  Place peek(VReg value, Position position) const {
    return last_[value.id].contains(position) ? last_[value.id].place : lifetimes_[value].place_at(position);
  }

 private:
  struct Window {
    bool contains(Position position) const { return position - from < to - from; }

    Position from = 0, to = 0;
    Place place;
  };

  const Lifetimes& lifetimes_;
  std::vector<Window> last_;
};

// Numbers the dominator tree so that each subtree is one range.
class Dominance {
 public:
  explicit Dominance(const Code& code) : sizes_(code.blocks.size(), 1), numbers_(code.blocks.size()) {
    const auto dominated = code.blocks | std::views::drop(1);
    for (const Block* block : dominated | std::views::reverse) sizes_[block->dominator->index] += sizes_[block->index];
    std::vector<uint32_t> used(code.blocks.size(), 1);
    for (const Block* block : dominated) {
      numbers_[block->index] = numbers_[block->dominator->index] + used[block->dominator->index];
      used[block->dominator->index] += sizes_[block->index];
    }
  }

  bool dominates(const Block& upper, const Block& lower) const {
    return numbers_[lower.index] - numbers_[upper.index] < sizes_[upper.index];
  }

 private:
  std::vector<uint32_t> sizes_, numbers_;
};

class Resolver {
 public:
  Resolver(Code& code, const Lifetimes& lifetimes, const RegisterSet& registers)
      : code_(code),
        lifetimes_(lifetimes),
        places_(lifetimes),
        dominance_(code),
        scratch_(registers.scratch),
        store_costs_(code.value_count),
        stored_in_(code.value_count),
        next_ranges_(code.value_count) {}

  void run() {
    find_transitions_in_blocks();
    find_transitions_on_edges();
    choose_stores();
    for (Block* block : code_.blocks) {
      enter(*block);
      for (Position gap = block->begin(); gap != block->end(); gap += kPhases) resolve_instruction(gap);
      for (Edge* edge : block->successors) resolve_edge(*edge);
    }
  }

 private:
  // A value changes its place.
  struct Transition {
    VReg value;
    Place to, from;
    Position position;  // for an edge, where it leads
  };

  // Looks only a few intervals back, to take constant time.
  bool is_stored_by(const Lifetime& lifetime, Position position) const {
    constexpr int kMostIntervals = 8;
    const auto proves = [&](Position earlier) {
      return lifetime.covers(earlier) &&
             dominance_.dominates(lifetimes_.block_at(earlier), lifetimes_.block_at(position));
    };
    auto next = std::ranges::upper_bound(lifetime.intervals, position, {}, &Interval::from) - 1;
    for (int count = 0; count < kMostIntervals && next != lifetime.intervals.begin(); ++count, --next) {
      if (next[-1].place.is_slot() && (proves(next[-1].from) || proves(next->from - 1))) return true;
    }
    return false;
  }

  // `last` is the last position in the old place.
  void add_transition(std::vector<Transition>& list, Transition transition, Position last, float frequency) {
    if (transition.to.is_slot()) {
      if (is_stored_by(lifetimes_[transition.value], last)) return;
      store_costs_[transition.value.id] += frequency;
    }
    list.push_back(transition);
  }

  void find_transitions_in_blocks() {
    for (const Lifetime& lifetime : lifetimes_.values) {
      for (size_t index = 1; index < lifetime.intervals.size(); ++index) {
        const auto [position, place] = lifetime.intervals[index];
        const Block& block = lifetimes_.block_at(position);
        if (position == block.begin()) continue;
        add_transition(in_blocks_, {lifetime.value, place, lifetime.intervals[index - 1].place, position}, position - 1,
                       block.frequency);
      }
    }
    std::ranges::sort(in_blocks_, {}, &Transition::position);
  }

  // Each edge's list ends with an entry that has no value.
  void find_transitions_on_edges() {
    for (const Block* block : code_.blocks) {
      for (const Edge* edge : block->successors) {
        const Position last = block->end() - 1, first = edge->to->begin();
        for (const VReg value : edge->to->live_in) {
          const Place from = places_.at(value, last), to = places_.peek(value, first);
          if (from != to)
            add_transition(on_edges_, {value, to, from, first}, last, std::min(block->frequency, edge->to->frequency));
        }
        on_edges_.emplace_back();
      }
    }
  }

  void choose_stores() {
    for (const Lifetime& lifetime : lifetimes_.values) {
      const auto spilled = std::ranges::find_if(lifetime.intervals, [](auto& part) { return part.place.is_slot(); });
      if (spilled == lifetime.intervals.end()) continue;
      if (spilled == lifetime.intervals.begin() || lifetime.home->frequency <= store_costs_[lifetime.value.id]) {
        stored_in_[lifetime.value.id] = spilled->place;
      }
    }
  }

  // Leaves out a move that would change nothing.
  void add_move(Place to, Place from, VReg value) {
    if (to != from && to != stored_in_[value.id]) parallel_.push_back({to, from, value.type});
  }

  void add_move(const Transition& transition) { add_move(transition.to, transition.from, transition.value); }

  void add_move(Place to, const Operand& from) {
    if (!from.is_constant()) return add_move(to, from.use.place, from.use.value);
    parallel_.push_back({to, from.use.place, from.type(), from.constant});
  }

  void end_parallel_moves() {
    if (!parallel_.empty()) sequence_moves(parallel_, scratch_, sequence_);
  }

  std::span<Move> take_moves() {
    end_parallel_moves();
    if (sequence_.empty()) return {};
    const std::span<Move> moves = code_.arena.copy(sequence_);
    sequence_.clear();
    return moves;
  }

  // `written` is where the definition puts the value.
  void define(const Use& definition, Place written) {
    const Place slot = stored_in_[definition.value.id];
    if (slot.is_slot() && slot != definition.place) parallel_.push_back({slot, written, definition.value.type});
    if (is_reference(definition.value.type)) references_.push_back({definition.value});
  }

  void enter(Block& block) {
    references_.clear();
    for (const VReg value : block.live_in) {
      if (is_reference(value.type)) references_.push_back({value});
    }
    for (Use& phi : block.phis) {
      phi.place = places_.at(phi.value, block.begin());
      define(phi, phi.place);
    }
  }

  void add_transitions_before(Position end) {
    while (next_in_block_ < in_blocks_.size() && in_blocks_[next_in_block_].position < end)
      add_move(in_blocks_[next_in_block_++]);
  }

  void resolve_instruction(Position gap) {
    Instruction& instruction = code_.instructions[gap / kPhases];
    add_transitions_before(gap + 1);
    end_parallel_moves();
    add_transitions_before(gap + kPhases);  // stores of values that lose their register within the instruction
    for (Operand& operand : instruction.operands) {
      if (operand.is_input()) place_input(operand, gap);
    }
    instruction.before = take_moves();
    if (Stop* stop = instruction.stop) resolve_stop(*stop, gap + phase_of(*stop));
    for (Operand& operand : instruction.operands) {
      if (!operand.is_input()) place_output(operand, gap);
    }
    instruction.after = take_moves();
  }

  void place_input(Operand& operand, Position gap) {
    const Phase phase = operand.is_fixed() ? kGap : operand.role == Operand::Role::LateInput ? kWrite : kRead;
    operand.for_each_use([&](Use& use) { use.place = places_.at(use.value, gap + phase); });
    if (!operand.is_fixed()) return;
    add_move(Place::in_register(operand.fixed), operand);
    operand.use.place = Place::in_register(operand.fixed);
  }

  void place_output(Operand& operand, Position gap) {
    Use& use = operand.use;
    use.place = places_.at(use.value, gap + kWrite);
    const Place written = operand.is_fixed() ? Place::in_register(operand.fixed) : use.place;
    define(use, written);
    if (written != use.place || operand.always_moves) parallel_.push_back({use.place, written, use.value.type});
    use.place = written;
  }

  // Positions only rise, so each value's ranges are passed once.
  bool has_died(VReg value, Position position) {
    const Range*& range = next_ranges_[value.id];
    if (range != nullptr && position < range->to) return position < range->from;
    const Lifetime& lifetime = lifetimes_[value];
    if (position >= lifetime.end()) return true;
    if (range == nullptr) range = lifetime.ranges.data();
    while (range->to <= position) ++range;
    return position < range->from;
  }

  // Objects never move, so it is enough that the collector sees one copy of each reference.
  void resolve_stop(Stop& stop, Position position) {
    for (Use& use : stop.state) use.place = places_.at(use.value, position);
    std::erase_if(references_, [&](const Use& use) { return has_died(use.value, position); });
    for (Use& use : references_) use.place = places_.at(use.value, position);
    stop.references = code_.arena.copy(references_);
  }

  void resolve_edge(Edge& edge) {
    for (; on_edges_[next_on_edge_].value; ++next_on_edge_) add_move(on_edges_[next_on_edge_]);
    ++next_on_edge_;
    for (size_t index = 0; Operand & argument : edge.arguments) {
      argument.for_each_use([&](Use& use) { use.place = places_.at(use.value, edge.from->end() - 1); });
      add_move(places_.peek(edge.to->phis[index++].value, edge.to->begin()), argument);
    }
    edge.moves = take_moves();
  }

  Code& code_;
  const Lifetimes& lifetimes_;
  PlaceFinder places_;
  Dominance dominance_;
  Register scratch_;
  std::vector<float> store_costs_;
  std::vector<Place> stored_in_;           // by value: its slot, if that is written at the definition
  std::vector<const Range*> next_ranges_;  // by value
  std::vector<Transition> in_blocks_, on_edges_;
  size_t next_in_block_ = 0, next_on_edge_ = 0;
  std::vector<Use> references_;  // that were live at the last stop in this block, or have been defined since
  std::vector<Move> parallel_, sequence_;
};

}  // namespace

void resolve(Code& code, const Lifetimes& lifetimes, const RegisterSet& registers) {
  Resolver(code, lifetimes, registers).run();
}

}  // namespace kiln::c1::lir
