// Resolution: from intervals to places and moves.
//
// Where one interval of a value ends and the next begins within a block, a move joins them. The scan saw the blocks as
// a straight line, so on each edge the places at its two ends are compared, and phis become moves there too.
//
// A value never changes, so it need be stored only once. If its definition runs less often than the places where it
// leaves a register do together, it is stored there, and all those other stores are dropped.
#include "c1/lir/register_allocation.h"

namespace kiln::c1::lir {
namespace {

class Resolver {
 public:
  Resolver(Code& code, const Lifetimes& lifetimes, const RegisterSet& registers)
      : code_(code), lifetimes_(lifetimes), scratch_(registers.scratch), stored_in_(code.value_count) {}

  void run() {
    find_transitions();
    choose_stores();
    auto next = transitions_.cbegin();
    for (Block* block : code_.blocks) {
      for (Position gap = block->begin(); gap != block->end(); gap += kPhases) resolve_instruction(*block, gap, next);
      for (Edge* edge : block->successors) resolve_edge(*edge);
    }
    build_stack_maps();
  }

 private:
  struct Transition {
    Position position;
    VReg value;
    Place to, from;
  };
  using Cursor = std::vector<Transition>::const_iterator;

  Place place_at(VReg value, Position position) const { return lifetimes_[value].place_at(position); }

  void find_transitions() {
    for (const Lifetime& lifetime : lifetimes_.values) {
      for (size_t index = 1; index < lifetime.intervals.size(); ++index) {
        const auto [position, place] = lifetime.intervals[index];
        if (position == lifetimes_.block_at(position).begin()) continue;
        transitions_.push_back({position, lifetime.value, place, lifetime.intervals[index - 1].place});
      }
    }
    std::ranges::sort(transitions_, {}, &Transition::position);
  }

  void choose_stores() {
    std::vector<float> cost(code_.value_count);
    for (const Transition& transition : transitions_) {
      if (transition.to.is_slot()) cost[transition.value.id] += lifetimes_.block_at(transition.position).frequency;
    }
    for (const Block* block : code_.blocks) {
      for (const VReg value : block->live_in) {
        if (lifetimes_[value].intervals.size() == 1 || !place_at(value, block->begin()).is_slot()) continue;
        for (const Edge* edge : block->predecessors) {
          if (place_at(value, edge->from->end() - 1).is_slot()) continue;
          cost[value.id] += std::min(block->frequency, edge->from->frequency);
        }
      }
    }
    for (const Lifetime& lifetime : lifetimes_.values) {
      const auto spilled = std::ranges::find_if(lifetime.intervals, [](auto& part) { return part.place.is_slot(); });
      if (spilled == lifetime.intervals.end()) continue;
      if (spilled == lifetime.intervals.begin() || lifetime.home->frequency <= cost[lifetime.value.id]) {
        stored_in_[lifetime.value.id] = spilled->place;
      }
    }
  }

  // Leaves out a move that would change nothing.
  void add_move(Place to, Place from, VReg value) {
    if (to != from && to != stored_in_[value.id]) parallel_.push_back({to, from, value.type});
  }

  void add_move(Place to, const Operand& from) {
    if (!from.is_constant()) return add_move(to, from.use.place, from.use.value);
    parallel_.push_back({to, from.use.place, from.type(), from.constant});
  }

  void store_if_chosen(const Use& definition, Place from) {
    const Place slot = stored_in_[definition.value.id];
    if (slot.is_slot() && slot != definition.place) parallel_.push_back({slot, from, definition.value.type});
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

  void resolve_instruction(Block& block, Position gap, Cursor& next) {
    Instruction& instruction = code_.instructions[gap / kPhases];
    const auto add_transitions_before = [&](Position end) {
      for (; next != transitions_.end() && next->position < end; ++next) add_move(next->to, next->from, next->value);
    };
    if (gap == block.begin()) place_phis(block);
    add_transitions_before(gap + 1);
    end_parallel_moves();
    add_transitions_before(gap + kPhases);  // stores of values that lose their register within the instruction
    for (Operand& operand : instruction.operands) {
      if (operand.is_input()) place_input(operand, gap);
    }
    instruction.before = take_moves();
    for (Operand& operand : instruction.operands) {
      if (!operand.is_input()) place_output(operand, gap);
    }
    instruction.after = take_moves();
    if (Stop* stop = instruction.stop) {
      stops_.emplace_back(gap + phase_of(*stop), stop);
      for (Use& use : stop->state) use.place = place_at(use.value, stops_.back().first);
    }
  }

  void place_phis(Block& block) {
    for (Use& phi : block.phis) {
      phi.place = place_at(phi.value, block.begin());
      store_if_chosen(phi, phi.place);
    }
  }

  void place_input(Operand& operand, Position gap) {
    const Phase phase = operand.is_fixed() ? kGap : operand.role == Operand::Role::LateInput ? kWrite : kRead;
    operand.for_each_use([&](Use& use) { use.place = place_at(use.value, gap + phase); });
    if (!operand.is_fixed()) return;
    add_move(Place::in_register(operand.fixed), operand);
    operand.use.place = Place::in_register(operand.fixed);
  }

  void place_output(Operand& operand, Position gap) {
    Use& use = operand.use;
    use.place = place_at(use.value, gap + kWrite);
    const Place written = operand.is_fixed() ? Place::in_register(operand.fixed) : use.place;
    store_if_chosen(use, written);
    // An int from outside has an undefined upper half, which even a move to the same register clears.
    if (written != use.place || (operand.is_fixed() && use.value.type == Type::Int)) {
      parallel_.push_back({use.place, written, use.value.type});
    }
    use.place = written;
  }

  void resolve_edge(Edge& edge) {
    const Position end = edge.from->end() - 1;
    const Position begin = edge.to->begin();
    for (const VReg value : edge.to->live_in) {
      if (lifetimes_[value].intervals.size() > 1) add_move(place_at(value, begin), place_at(value, end), value);
    }
    for (size_t index = 0; Operand& argument : edge.arguments) {
      argument.for_each_use([&](Use& use) { use.place = place_at(use.value, end); });
      add_move(place_at(edge.to->phis[index++].value, begin), argument);
    }
    edge.moves = take_moves();
  }

  // Objects never move, so it is enough that the collector sees one copy of each reference.
  void build_stack_maps() {
    for (const Lifetime& lifetime : lifetimes_.values) {
      if (!is_reference(lifetime.value.type)) continue;
      const Position defined = lifetime.phi_index >= 0 ? lifetime.begin() : gap_of(lifetime.begin()) + kPhases;
      auto next = stops_.begin();
      for (const Range& range : lifetime.ranges) {
        next = std::ranges::lower_bound(next, stops_.end(), std::max(range.from, defined), {}, &PlacedStop::first);
        for (; next != stops_.end() && next->first < range.to; ++next) {
          next->second->references.push_back({lifetime.value, lifetime.place_at(next->first)});
        }
      }
    }
  }

  using PlacedStop = std::pair<Position, Stop*>;

  Code& code_;
  const Lifetimes& lifetimes_;
  Register scratch_;
  std::vector<Place> stored_in_;  // by value: its slot, if that is written at the definition
  std::vector<Transition> transitions_;
  std::vector<PlacedStop> stops_;
  std::vector<Move> parallel_, sequence_;
};

}  // namespace

void resolve(Code& code, const Lifetimes& lifetimes, const RegisterSet& registers) {
  Resolver(code, lifetimes, registers).run();
}

}  // namespace kiln::c1::lir
