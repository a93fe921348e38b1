// Random programs go through the allocator, and the independent checker judges the result.
#include "c1/lir/register_allocation.h"

#include <gtest/gtest.h>

#include <random>

#include "c1/lir/operands.h"
#include "c1/lir/printer.h"

namespace kiln::c1::lir {
namespace {

constexpr std::array<Register, 12> kGeneral{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
constexpr std::array<Register, 5> kFloating{16, 17, 18, 19, 20};
constexpr std::array kTypes{Type::Int, Type::Long, Type::Reference, Type::Double};

RegisterSet machine_with(size_t general_count) {
  static const std::vector<std::string_view> names(kMostRegisters, "r");
  return {std::span(kGeneral).first(general_count), kFloating, 15, names};
}

// Nested branches and loops that read and assign a set of variables.
class RandomProgram {
 public:
  explicit RandomProgram(unsigned seed) : random_(seed), variables_(2 + below(24)) {
    open_block(nullptr, 1, false);
    for (size_t index = 0; index < variables_.size(); ++index) add({output(assign(index))});
    add_statements(4);
    for (const VReg value : variables_) add({anywhere(input(value))});
    std::ranges::stable_partition(code.blocks, [](const Block* block) { return !block->is_cold; });
    for (uint32_t index = 0; Block * block : code.blocks) {
      block->index = index++;
      block->first = code.instructions.size();
      block->count = bodies_[block].size();
      code.instructions.insert(code.instructions.end(), bodies_[block].begin(), bodies_[block].end());
    }
  }

  Arena arena;
  Code code{arena};

 private:
  size_t below(size_t limit) { return random_() % limit; }
  VReg pick() { return variables_[below(variables_.size())]; }
  VReg assign(size_t index) { return variables_[index] = code.new_value(kTypes[index % kTypes.size()]); }
  VReg assign_any() { return assign(below(variables_.size())); }

  Block* open_block(const Block* dominator, float frequency, bool is_cold) {
    block_ = code.blocks.emplace_back(arena.make<Block>(arena));
    block_->dominator = dominator;
    block_->frequency = frequency;
    block_->is_cold = is_cold;
    add({});
    return block_;
  }

  Instruction& add(std::initializer_list<Operand> operands, RegisterMask clobbers = 0) {
    return bodies_[block_].emplace_back(Instruction{"op", arena.copy(operands), clobbers});
  }

  Stop* new_stop(bool precedes_outputs) {
    const std::array state{Use{pick()}, Use{pick()}};
    return arena.make<Stop>(Stop{precedes_outputs, arena.copy(state)});
  }

  void add_instruction() {
    const Operand first = input(pick()), second = input(pick());
    Stop* const early_stop = new_stop(true);
    Stop* const late_stop = new_stop(false);
    switch (below(8)) {
      case 0:  // a call
        add({fixed(first, 1), fixed(second, 2), fixed(constant(Type::Int, 7), 3), fixed(output(assign_any()), 0)},
            kAllRegisters)
            .stop = late_stop;
        break;
      case 1:  // a division
        add({fixed(first, 0), late(anywhere(second)), fixed(output(assign_any()), 2)}, mask_of(0) | mask_of(2));
        break;
      case 2:  // an allocation
        add({late(first), temporary(code.new_value(Type::Long)), early_output(assign_any())}).stop = late_stop;
        break;
      case 3:  // a load that stands in for a null check
        add({first, second, output(assign_any())}).stop = early_stop;
        break;
      case 4:  // a copy, as `a = b` leaves it: no instruction at all
        if (const size_t index = below(variables_.size()); index >= kTypes.size())
          std::swap(variables_[index], variables_[index - kTypes.size()]);
        break;
      default:
        add({anywhere(first), below(2) == 0 ? late(second) : second, output(assign_any())});
    }
  }

  void add_statements(int depth) {
    for (size_t count = 1 + below(5); count > 0; --count) {
      const size_t choice = depth == 0 ? 2 : below(6);
      choice == 0 ? add_branch(depth - 1) : choice == 1 ? add_loop(depth - 1) : add_instruction();
    }
  }

  // Gives the current block a phi for each of these variables.
  void add_phis(const std::vector<size_t>& changed) {
    for (const size_t index : changed) block_->phis.push_back({assign(index)});
  }

  void jump(Block& from, Block& to, const std::vector<VReg>& values, const std::vector<size_t>& changed) {
    std::vector<Operand> arguments;
    for (const size_t index : changed)
      arguments.push_back(below(9) == 0 ? constant(values[index].type, 5) : input(values[index]));
    bodies_[&from].push_back({"jump"});
    code.connect(from, to).arguments = arena.copy(arguments);
  }

  void add_branch(int depth) {
    add({input(pick())});
    Block* const fork = block_;
    const std::vector<VReg> before = variables_;
    std::array<std::pair<Block*, std::vector<VReg>>, 2> arms;
    const size_t cold_arm = below(4);
    for (size_t arm = 0; arm < arms.size(); ++arm) {
      variables_ = before;
      code.connect(*fork, *open_block(fork, fork->frequency / static_cast<float>(1 + below(4)),
                                      fork->is_cold || arm == cold_arm));
      add_statements(depth);
      arms[arm] = {block_, variables_};
    }
    std::vector<size_t> changed;
    for (size_t index = 0; index < variables_.size(); ++index) {
      if (arms[0].second[index] != arms[1].second[index]) changed.push_back(index);
    }
    open_block(fork, fork->frequency, fork->is_cold);
    add_phis(changed);
    for (const auto& [end, values] : arms) jump(*end, *block_, values, changed);
  }

  void add_loop(int depth) {
    Block* const entry = block_;
    const std::vector<VReg> before = variables_;
    std::vector<size_t> carried;
    for (size_t index = 0; index < variables_.size(); ++index) {
      if (below(3) == 0) carried.push_back(index);
    }
    Block* const header = open_block(entry, entry->frequency * 8, entry->is_cold);
    header->is_loop_header = true;
    add_phis(carried);
    jump(*entry, *header, before, carried);
    add({input(pick())});
    const std::vector<VReg> at_header = variables_;
    code.connect(*header, *open_block(header, header->frequency, header->is_cold));
    add_statements(depth);
    jump(*block_, *header, variables_, carried);
    variables_ = at_header;
    code.connect(*header, *open_block(header, entry->frequency, entry->is_cold));
  }

  std::mt19937 random_;
  std::vector<VReg> variables_;
  Block* block_ = nullptr;
  std::unordered_map<const Block*, std::vector<Instruction>> bodies_;
};

TEST(RegisterAllocation, PassesTheCheckerOnRandomPrograms) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    RandomProgram program(seed);
    const RegisterSet registers = machine_with(4 + seed % 9);
    allocate_registers(program.code, registers);
    const std::optional<std::string> fault = check_allocation(program.code, registers);
    ASSERT_FALSE(fault) << "seed " << seed << ": " << *fault << '\n' << text_of(program.code, registers);
  }
}

TEST(RegisterAllocation, CheckerFindsALostMoveAndAShortStackMap) {
  const RegisterSet registers = machine_with(4);
  const auto check_after = [&](void (*damage)(Instruction & call)) {
    Arena arena;
    Code code(arena);
    const VReg object = code.new_value(Type::Reference);
    Stop stop;
    std::array define{output(object)}, use{input(object)}, argument{fixed(input(object), 3)};
    code.instructions = {{"define", define}, {"call", argument, kAllRegisters, 0, &stop}, {"use", use}};
    code.blocks.emplace_back(arena.make<Block>(arena))->count = 3;
    allocate_registers(code, registers);
    damage(code.instructions[1]);
    return check_allocation(code, registers).value_or("sound");
  };
  EXPECT_EQ(check_after([](Instruction&) {}), "sound");
  EXPECT_EQ(check_after([](Instruction& call) { call.before = {}; }), "at 4, a1:r is not there");
  EXPECT_EQ(check_after([](Instruction& call) { call.stop->references = {}; }), "at 8, a1:r is not there");
}

}  // namespace
}  // namespace kiln::c1::lir
