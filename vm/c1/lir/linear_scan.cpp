// Linear scan with interval splitting, after Wimmer and Mössenböck, "Optimized Interval Splitting in a Linear Scan
// Register Allocator" (2005), and Wimmer and Franz, "Linear Scan Register Allocation on SSA Form" (2010).
//
// The scan walks the positions once. A value asks for a register where it is defined, and again before its next use
// whenever it has lost one. It gets a free register, for as long as that stays free; or takes the register of the value
// whose next use is furthest away; or stays in memory if its own use is further still.
//
//   active     holds its register here
//   inactive   holds its register, but is in a lifetime hole, so others may borrow it until the hole ends
//
// Decisions about the future are provisional: set_place() forgets whatever was planned after its position.
// Invariant: a register interval begins only at a definition or a gap, where a move can fill the register.
#include <algorithm>
#include <array>
#include <bit>
#include <queue>

#include "base/check.h"
#include "c1/lir/register_allocation.h"

namespace kiln::c1::lir {
namespace {

using Need = UsePosition::Need;

constexpr Place kMemory{Place::Kind::Slot};

// Every request looks at the inactive values. Past this many, a value gives up its register at a hole.
constexpr size_t kMostInactive = 48;

class LinearScan {
 public:
  LinearScan(Code& code, Lifetimes& lifetimes, const RegisterSet& registers)
      : code_(code), lifetimes_(lifetimes), registers_(registers), plans_(code.value_count) {
    const auto cold = std::ranges::find_if(code.blocks, &Block::is_cold);
    cold_begin_ = cold == code.blocks.end() ? kNever : (*cold)->begin();
  }

  void run() {
    for (const Block* block : code_.blocks) {
      enter(*block);
      for (Position gap = block->begin(); gap != block->end(); gap += kPhases) scan_instruction(gap);
    }
  }

 private:
  struct Plan {
    Position request = kNever;  // where the value next asks for a register
    Place last_register;
  };

  struct Holder {
    Lifetime* lifetime = nullptr;
    Register reg = 0;
    Position until = 0;   // the end of the interval
    Position change = 0;  // where it next ends, enters a hole or leaves one
  };

  // For each register, the first position at which the current value could no longer have it.
  using Limits = std::array<Position, kMostRegisters>;
  using Request = std::pair<Position, uint32_t>;

  void enter(const Block& block) {
    block_ = &block;
    source_ = nullptr;
    for (const Edge* edge : block.predecessors) {
      if (edge->from->index >= block.index) continue;
      if (source_ == nullptr || edge->from->frequency >= source_->from->frequency) source_ = edge;
    }
    advance(block.begin());
    if (source_ != nullptr && source_->from->index + 1 != block.index) recover_registers();
    for (const Use& phi : block.phis) allocate(lifetimes_[phi.value]);
  }

  // The block before this one in the list is not the usual way here, so what it spilled may still be in a register.
  void recover_registers() {
    for (const VReg value : block_->live_in) {
      Lifetime& lifetime = lifetimes_[value];
      if (!lifetime.place_at(now_).is_register() && incoming_place(lifetime).is_register()) allocate(lifetime);
    }
  }

  void scan_instruction(Position gap) {
    advance(gap);
    while (!requests_.empty() && requests_.top().first <= gap) {
      const auto [position, id] = requests_.top();
      requests_.pop();
      if (plans_[id].request == position) allocate(lifetimes_.values[id]);
    }
    const std::span<const Operand> operands = code_.instructions[gap / kPhases].operands;
    for (const Operand& operand : operands) {
      if (operand.role == Operand::Role::Temporary || operand.role == Operand::Role::EarlyOutput)
        define(operand, gap + kRead);
    }
    for (const Operand& operand : operands) {
      if (operand.role == Operand::Role::Output) define(operand, gap + kWrite);
    }
  }

  void define(const Operand& operand, Position position) {
    advance(position);
    allocate(lifetimes_[operand.use.value]);
  }

  void advance(Position position) {
    now_ = position;
    if (now_ < next_change_) return;
    next_change_ = kNever;
    changed_.clear();
    const auto is_due = [&](const Holder& holder) {
      if (holder.change <= now_) {
        changed_.push_back(holder);
        return true;
      }
      next_change_ = std::min(next_change_, holder.change);
      return false;
    };
    for (RegisterMask rest = taken_; rest != 0; rest &= rest - 1) {
      const int reg = std::countr_zero(rest);
      if (is_due(active_[reg])) taken_ &= ~mask_of(reg);
    }
    std::erase_if(inactive_, is_due);
    for (const Holder& holder : changed_) file(holder);
  }

  // Puts a holder among the active or the inactive, unless its interval is over.
  void file(Holder holder) {
    const std::span<const Range> ranges = holder.lifetime->ranges_from(now_);
    if (ranges.empty() || std::max(now_, ranges[0].from) >= holder.until) return;
    if (ranges[0].from <= now_) {
      KILN_CHECK((taken_ & mask_of(holder.reg)) == 0);
      holder.change = std::min(ranges[0].to, holder.until);
      active_[holder.reg] = holder;
      taken_ |= mask_of(holder.reg);
    } else if (inactive_.size() < kMostInactive) {
      holder.change = ranges[0].from;
      inactive_.push_back(holder);
    } else {
      return ask_again(*holder.lifetime, ranges[0].from);
    }
    next_change_ = std::min(next_change_, holder.change);
  }

  void allocate(Lifetime& lifetime) {
    const Limits limits = find_limits(lifetime);
    const Position required = last_required_use_here(lifetime);
    const Position needed = required == kNever ? now_ : required;
    if (const std::optional<Register> reg = pick_free(lifetime, limits, needed)) {
      if (required != kNever || deserves_register(lifetime, limits[*reg])) return assign(lifetime, *reg, limits[*reg]);
    } else if (const std::optional<Register> victim = pick_victim(lifetime, limits, needed)) {
      if (required != kNever || deserves_eviction(lifetime, *active_[*victim].lifetime, limits[*victim])) {
        taken_ &= ~mask_of(*victim);
        spill(*active_[*victim].lifetime, now_);
        return assign(lifetime, *victim, limits[*victim]);
      }
    }
    KILN_CHECK(required == kNever);
    set_place(lifetime, now_, kMemory);
    plan_reload(lifetime, now_);
  }

  Limits find_limits(const Lifetime& lifetime) const {
    Limits limits;
    limits.fill(kNever);
    const std::span<const Range> ranges = lifetime.ranges_from(now_);
    const Position horizon = limit_by_reservations(ranges, limits);
    // In SSA form, of two values that overlap, one is live where the other is defined. So a new value meets no value
    // that is inactive now.
    if (now_ == lifetime.begin()) return limits;
    const auto near = ranges.first(std::ranges::lower_bound(ranges, horizon, {}, &Range::from) - ranges.begin());
    for (const Holder& holder : inactive_) {
      if (is_floating(holder.lifetime->value.type) != is_floating(lifetime.value.type)) continue;
      const Position overlap = first_overlap(near, holder.lifetime->ranges_from(now_));
      if (overlap < holder.until) limits[holder.reg] = std::min(limits[holder.reg], overlap);
    }
    return limits;
  }

  // Returns the position by which every register has been taken.
  Position limit_by_reservations(std::span<const Range> ranges, Limits& limits) const {
    RegisterMask open = kAllRegisters;
    auto next = lifetimes_.reservations.begin();
    const auto end = lifetimes_.reservations.end();
    for (const Range& range : ranges) {
      next = std::ranges::lower_bound(next, end, std::max(range.from, now_), {}, &Reservation::position);
      for (; next != end && next->position < range.to; ++next) {
        for (RegisterMask rest = open & next->registers; rest != 0; rest &= rest - 1) {
          limits[std::countr_zero(rest)] = next->position;
        }
        open &= ~next->registers;
        if (open == 0) return next->position;
      }
    }
    return kNever;
  }

  // Within the current instruction.
  Position last_required_use_here(const Lifetime& lifetime) const {
    Position last = kNever;
    for (const UsePosition& use : lifetime.uses_from(now_)) {
      if (gap_of(use.position) != gap_of(now_)) break;
      if (use.need == Need::Required) last = use.position;
    }
    return last;
  }

  // The register that stays free the longest, or a hinted one that does as well until the cold blocks.
  std::optional<Register> pick_free(const Lifetime& lifetime, const Limits& limits, Position needed) const {
    RegisterMask usable = 0;
    std::optional<Register> best;
    for (const Register reg : registers_.choices(lifetime.value.type)) {
      if ((taken_ & mask_of(reg)) != 0 || limits[reg] <= needed) continue;
      usable |= mask_of(reg);
      if (!best || limits[reg] > limits[*best]) best = reg;
    }
    if (!best) return best;
    const Position enough = gap_of(std::min(limits[*best], now_ < cold_begin_ ? cold_begin_ : kNever));
    for (const Place hint : hints_for(lifetime)) {
      if (hint.is_register() && (usable & mask_of(hint.index)) != 0 && limits[hint.index] >= enough) return hint.index;
    }
    return best;
  }

  // Registers that would save a move, the best first.
  std::array<Place, 5> hints_for(const Lifetime& lifetime) const {
    const Place shared = lifetime.bundle != nullptr ? lifetime.bundle->last_register : Place{};
    if (now_ % kPhases == kGap) {
      return {incoming_place(lifetime), plans_[lifetime.value.id].last_register, shared, lifetime.passed_in};
    }
    std::array<Place, 5> hints{shared, incoming_place(lifetime), lifetime.passed_in};
    size_t count = 3;
    for (const Operand& operand : code_.instructions[now_ / kPhases].operands) {
      if (!operand.is_input() || operand.kind != Operand::Kind::Value || count == hints.size()) continue;
      hints[count++] = lifetimes_[operand.use.value].place_at(gap_of(now_) + kRead);
    }
    return hints;
  }

  // Where the value comes from if it moves now: the previous interval, the usual predecessor, or a fixed register.
  Place incoming_place(const Lifetime& lifetime) const {
    if (now_ == block_->begin()) {
      if (now_ != lifetime.begin()) return lifetime.place_at(source_->from->end() - 1);
      const Operand& argument = source_->arguments[lifetime.phi_index];
      return argument.is_constant() ? argument.use.place
                                    : lifetimes_[argument.use.value].place_at(source_->from->end() - 1);
    }
    if (now_ != lifetime.begin()) return lifetime.place_at(now_ - 1);
    for (const Operand& operand : code_.instructions[now_ / kPhases].operands) {
      if (operand.use.value == lifetime.value && operand.is_fixed()) return Place::in_register(operand.fixed);
    }
    return {};
  }

  // Whether a register that is lost at `limit` saves any access to memory.
  bool deserves_register(const Lifetime& lifetime, Position limit) const {
    if (!incoming_place(lifetime).is_slot()) {
      return limit >= (now_ < cold_begin_ ? cold_begin_ : kNever) || lifetime.next_use(now_, Need::Passed) < limit;
    }
    return lifetime.next_use(first_gain(), Need::Wanted) < limit;
  }

  // A load for this instruction alone is no better than a memory operand, unless it is made in front of a loop.
  Position first_gain() const {
    return block_->is_loop_header && now_ == block_->begin() ? now_ : gap_of(now_) + kPhases;
  }

  bool deserves_eviction(const Lifetime& lifetime, const Lifetime& victim, Position limit) const {
    const Position later = first_gain();
    return lifetime.next_use(later, Need::Wanted) < limit && idleness(lifetime, later) < idleness(victim, now_);
  }

  std::optional<Register> pick_victim(const Lifetime& lifetime, const Limits& limits, Position needed) const {
    std::optional<Register> best;
    uint64_t best_idleness = 0;
    for (const Register reg : registers_.choices(lifetime.value.type)) {
      if (limits[reg] <= needed || last_required_use_here(*active_[reg].lifetime) != kNever) continue;
      const uint64_t candidate = idleness(*active_[reg].lifetime, now_);
      if (best && candidate <= best_idleness) continue;
      best = reg;
      best_idleness = candidate;
    }
    return best;
  }

  // How long a value will go unused, following the loops round. A value that the loop does not change counts as
  // further away, since evicting it costs no store.
  uint64_t idleness(const Lifetime& lifetime, Position position) const {
    constexpr uint64_t kPerLoopLeft = uint64_t{1} << 34;
    constexpr uint64_t kInvariantFactor = 4;
    const Position next = lifetime.next_use(position, Need::Passed);
    uint64_t penalty = 0;
    for (const Loop* loop = block_->loop; loop != nullptr; loop = loop->outer, penalty += kPerLoopLeft) {
      const Position header = loop->header->begin();
      const bool is_invariant = lifetime.begin() < header;
      if (next < loop->end) return penalty + (next - position) * (is_invariant ? kInvariantFactor : 1);
      const Position first = is_invariant ? lifetime.next_use(header, Need::Passed) : kNever;
      if (first < loop->end) return penalty + (loop->end - now_ + first - header) * kInvariantFactor;
    }
    return penalty + (next - position);
  }

  void assign(Lifetime& lifetime, Register reg, Position limit) {
    const Place place = Place::in_register(reg);
    set_place(lifetime, now_, place);
    plans_[lifetime.value.id].last_register = place;
    if (lifetime.bundle != nullptr && (!block_->is_cold || !lifetime.bundle->last_register.is_register())) {
      lifetime.bundle->last_register = place;
    }
    Position until = kNever;
    if (limit != kNever) {
      const bool is_call = limit % kPhases != kGap && code_.instructions[limit / kPhases].clobbers == kAllRegisters;
      if (gap_of(limit) <= now_ || (is_call && lifetime.next_use(limit, Need::Wanted) > gap_of(limit) + kRead)) {
        until = spill(lifetime, limit, now_ + 1);
      } else {
        until = outside_loops(gap_of(limit), now_ + 1);
        ask_again(lifetime, until);
      }
    }
    file({&lifetime, reg, until});
  }

  // Sends a value to memory by `deadline`, and returns where. If a loop has not used the value yet, it is best done in
  // front of that loop.
  Position spill(Lifetime& lifetime, Position deadline, Position earliest = 0) {
    earliest = std::max(earliest, lifetime.begin());
    const auto earlier = std::span(lifetime.uses).first(lifetime.uses.size() - lifetime.uses_from(deadline).size());
    if (!earlier.empty()) earliest = std::max(earliest, earlier.back().position + 1);
    Position position = deadline;
    const Block& block = lifetimes_.block_at(deadline);
    for (const Loop* loop = block.loop; loop != nullptr && loop->header->begin() >= earliest; loop = loop->outer) {
      const bool is_side_path = block.frequency * 2 < loop->header->frequency;
      if (is_side_path && lifetime.next_use(deadline, Need::Wanted) < loop->end) break;
      position = loop->header->begin();
    }
    set_place(lifetime, position, kMemory);
    plan_reload(lifetime, deadline);
    return position;
  }

  void plan_reload(Lifetime& lifetime, Position after) {
    const Position use = lifetime.next_use(gap_of(after) + kPhases, Need::Wanted);
    if (use != kNever) ask_again(lifetime, outside_loops(gap_of(use), after + 1));
  }

  // The start of the outermost loop around `position` that begins at `earliest` or later.
  Position outside_loops(Position position, Position earliest) const {
    const Loop* loop = lifetimes_.block_at(position).loop;
    for (; loop != nullptr && loop->header->begin() >= earliest; loop = loop->outer) position = loop->header->begin();
    return position;
  }

  void ask_again(Lifetime& lifetime, Position position) {
    position = std::max(position, lifetime.ranges_from(position)[0].from);
    set_place(lifetime, position, kMemory);
    plans_[lifetime.value.id].request = position;
    requests_.emplace(position, uint32_t{lifetime.value.id});
  }

  void set_place(Lifetime& lifetime, Position from, Place place) {
    auto& intervals = lifetime.intervals;
    while (!intervals.empty() && intervals.back().from >= from) intervals.pop_back();
    if (intervals.empty() || intervals.back().place != place) intervals.push_back({from, place});
    plans_[lifetime.value.id].request = kNever;
  }

  Code& code_;
  Lifetimes& lifetimes_;
  const RegisterSet& registers_;
  std::vector<Plan> plans_;
  Position cold_begin_;

  Position now_ = 0;
  const Block* block_ = nullptr;
  const Edge* source_ = nullptr;  // the busiest way into the block from one that has been scanned
  std::priority_queue<Request, std::vector<Request>, std::greater<>> requests_;
  RegisterMask taken_ = 0;
  std::array<Holder, kMostRegisters> active_;
  std::vector<Holder> inactive_, changed_;
  Position next_change_ = kNever;
};

}  // namespace

void scan_linearly(Code& code, Lifetimes& lifetimes, const RegisterSet& registers) {
  LinearScan(code, lifetimes, registers).run();
}

}  // namespace kiln::c1::lir
