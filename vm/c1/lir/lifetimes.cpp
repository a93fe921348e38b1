// Liveness in SSA form needs no fixed point: a value is live on every path from its definition to a use, so it is
// enough to walk up from each use (Brandner and others, "Computing Liveness Sets for SSA-Form Programs", 2011).
// The work is proportional to the result. One backward pass then turns the live sets into ranges.
#include "c1/lir/lifetimes.h"

#include <algorithm>
#include <ranges>

#include "base/check.h"

namespace kiln::c1::lir {
namespace {

using Need = UsePosition::Need;
using Role = Operand::Role;

// Merging costs time in proportion to the ranges, so a bundle stops growing here.
constexpr size_t kMostBundleRanges = 256;
constexpr size_t kUsualUses = 4, kUsualLiveValues = 16;

class LifetimeBuilder {
 public:
  explicit LifetimeBuilder(Code& code) : code_(code), users_(code.value_count) {
    result_.values.reserve(code.value_count);
    for (uint32_t id = 0; id < code.value_count; ++id) result_.values.emplace_back(code.arena);
  }

  Lifetimes build() && {
    find_loops();
    find_distant_uses();
    find_live_sets();
    for (Block* block : code_.blocks | std::views::reverse) add_ranges(*block);
    for (Lifetime& lifetime : result_.values) {
      std::ranges::reverse(lifetime.ranges);
      std::ranges::reverse(lifetime.uses);
    }
    std::ranges::reverse(result_.reservations);
    form_bundles();
    return std::move(result_);
  }

 private:
  struct User {
    Block* block;
    const User* next;
  };

  void find_loops() {
    const Loop* loop = nullptr;
    for (Block* block : code_.blocks) {
      while (loop != nullptr && loop->end <= block->begin()) loop = loop->outer;
      Position end = 0;
      for (const Edge* edge : block->predecessors) {
        if (edge->from->is_cold == block->is_cold) end = std::max(end, edge->from->end());
      }
      if (block->is_loop_header && end > block->begin()) loop = code_.arena.make<Loop>(Loop{block, end, loop});
      block->loop = loop;
      result_.blocks.insert(result_.blocks.end(), block->count, block);
    }
  }

  void define(VReg value, const Block& block) {
    result_[value].value = value;
    result_[value].home = &block;
    result_[value].uses.reserve(kUsualUses);
  }

  // Lists for each value the blocks that use it, other than its own.
  void find_distant_uses() {
    for (Block* block : code_.blocks) {
      const auto note = [&](Use& use) {
        const Block* home = result_[use.value].home;
        const User*& users = users_[use.value.id];
        KILN_CHECK(home != nullptr);
        if (home != block && (users == nullptr || users->block != block))
          users = code_.arena.make<User>(User{block, users});
      };
      for (int32_t index = 0; const Use& phi : block->phis) {
        define(phi.value, *block);
        result_[phi.value].phi_index = index++;
      }
      for (Instruction& instruction : code_.instructions_of(*block)) {
        for (Operand& operand : instruction.operands) {
          operand.is_input() ? operand.for_each_use(note) : define(operand.use.value, *block);
        }
        if (instruction.stop != nullptr) std::ranges::for_each(instruction.stop->state, note);
      }
      for (Edge* edge : block->successors) {
        for (Operand& argument : edge->arguments) argument.for_each_use(note);
      }
    }
  }

  void find_live_sets() {
    std::vector<Block*> pending;
    for (uint32_t id = 0; id < code_.value_count; ++id) {
      const Lifetime& lifetime = result_.values[id];
      for (const User* user = users_[id]; user != nullptr; user = user->next) pending.push_back(user->block);
      while (!pending.empty()) {
        Block* block = pending.back();
        pending.pop_back();
        if (block == lifetime.home || (!block->live_in.empty() && block->live_in.back().id == id)) continue;
        if (block->live_in.empty()) block->live_in.reserve(kUsualLiveValues);
        block->live_in.push_back(lifetime.value);
        for (const Edge* edge : block->predecessors) pending.push_back(edge->from);
      }
    }
    KILN_CHECK(code_.blocks[0]->live_in.empty());
  }

  // Until they are reversed, ranges and uses run from the last to the first.
  void keep_alive(VReg value, const Block& block, Position to) {
    auto& ranges = result_[value].ranges;
    if (ranges.empty() || ranges.back().from > to) {
      ranges.push_back({block.begin(), to});
    } else {
      ranges.back() = {block.begin(), std::max(ranges.back().to, to)};
    }
  }

  void begin_life(VReg value, Position from, Position least_end) {
    auto& ranges = result_[value].ranges;
    if (ranges.empty()) ranges.push_back({from, least_end});
    ranges.back().from = from;
  }

  void add_use(VReg value, Position position, Need need) {
    auto& uses = result_[value].uses;
    auto place = uses.end();
    while (place != uses.begin() && std::prev(place)->position < position) --place;
    uses.insert(place, {position, need});
  }

  void add_ranges(Block& block) {
    for (Edge* edge : block.successors) {
      for (const VReg value : edge->to->live_in) keep_alive(value, block, block.end());
      for (Operand& argument : edge->arguments) {
        if (argument.is_constant()) continue;
        keep_alive(argument.use.value, block, block.end());
        add_use(argument.use.value, block.end() - 1, Need::Passed);
      }
    }
    for (Position gap = block.end(); gap != block.begin();) {
      gap -= kPhases;
      add_ranges(code_.instructions[gap / kPhases], block, gap);
    }
    for (const Use& phi : block.phis) begin_life(phi.value, block.begin(), block.begin() + 1);
  }

  void add_ranges(Instruction& instruction, const Block& block, Position gap) {
    RegisterMask fixed_inputs = 0;
    for (Operand& operand : instruction.operands) {
      if (!operand.is_input()) {
        add_definition(operand, gap);
        continue;
      }
      if (operand.is_fixed()) fixed_inputs |= mask_of(operand.fixed);
      operand.for_each_use([&](const Use& use) { add_input(operand, use.value, block, gap); });
    }
    if (const Stop* stop = instruction.stop) {
      for (const Use& use : stop->state) keep_alive(use.value, block, gap + phase_of(*stop) + 1);
    }
    if (instruction.clobbers != 0) result_.reservations.push_back({gap + kClobber, instruction.clobbers});
    if (fixed_inputs != 0) result_.reservations.push_back({gap + kRead, fixed_inputs});
  }

  void add_definition(const Operand& operand, Position gap) {
    const VReg value = operand.use.value;
    const Position from = gap + (operand.role == Role::Output ? kWrite : kRead);
    begin_life(value, from, gap + kPhases);
    if (!operand.is_fixed()) add_use(value, gap + kWrite, Need::Required);
  }

  void add_input(const Operand& operand, VReg value, const Block& block, Position gap) {
    if (operand.is_fixed()) {
      if (result_[value].uses.empty()) result_[value].passed_in = Place::in_register(operand.fixed);
      keep_alive(value, block, gap + 1);
      add_use(value, gap, Need::Passed);
      return;
    }
    const Position position = gap + (operand.role == Role::LateInput ? kWrite : kRead);
    keep_alive(value, block, position + 1);
    add_use(value, position, operand.policy == Operand::Policy::Any ? Need::Wanted : Need::Required);
  }

  Bundle& bundle_of(Lifetime& lifetime) {
    if (lifetime.bundle == nullptr) lifetime.bundle = code_.arena.make<Bundle>(Bundle{lifetime.ranges});
    while (lifetime.bundle->merged_into != nullptr) lifetime.bundle = lifetime.bundle->merged_into;
    return *lifetime.bundle;
  }

  void try_to_merge(Bundle& into, Bundle& other) {
    const size_t count = into.ranges.size() + other.ranges.size();
    if (&into == &other || count > kMostBundleRanges || first_overlap(into.ranges, other.ranges) != kNever) return;
    const std::span<Range> merged = code_.arena.make_array<Range>(count);
    std::ranges::merge(into.ranges, other.ranges, merged.begin(), {}, &Range::from, &Range::from);
    into.ranges = merged;
    other.merged_into = &into;
  }

  // The busiest edges choose first.
  void form_bundles() {
    std::vector<const Edge*> edges;
    for (const Block* block : code_.blocks) {
      if (!block->phis.empty()) edges.insert(edges.end(), block->predecessors.begin(), block->predecessors.end());
    }
    std::ranges::stable_sort(edges, std::greater{}, [](const Edge* edge) { return edge->from->frequency; });
    for (const Edge* edge : edges) {
      for (size_t index = 0; const Operand& argument : edge->arguments) {
        Bundle& phi = bundle_of(result_[edge->to->phis[index++].value]);
        if (!argument.is_constant()) try_to_merge(phi, bundle_of(result_[argument.use.value]));
      }
    }
    for (Lifetime& lifetime : result_.values) {
      if (lifetime.bundle != nullptr) bundle_of(lifetime);
    }
  }

  Code& code_;
  std::vector<const User*> users_;  // by value
  Lifetimes result_;
};

}  // namespace

Lifetimes build_lifetimes(Code& code) { return LifetimeBuilder(code).build(); }

Position first_overlap(std::span<const Range> left, std::span<const Range> right) {
  while (!left.empty() && !right.empty()) {
    if (left[0].to <= right[0].from) {
      left = left.subspan(1);
    } else if (right[0].to <= left[0].from) {
      right = right.subspan(1);
    } else {
      return std::max(left[0].from, right[0].from);
    }
  }
  return kNever;
}

}  // namespace kiln::c1::lir
