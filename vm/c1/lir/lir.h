// LIR, the low-level IR: machine instructions over an unlimited supply of virtual registers, still in SSA form.
//
// To this folder an instruction is only a list of operands, each of which says when it is read or written and where
// it may be. What the instruction does is known to its generator (c1/x64). The register allocator fills in the place
// of each operand, and adds moves before and after instructions and on edges.
//
// Time passes in four positions per instruction:
//
//   Gap       values move between registers and spill slots
//   Read      inputs are read; temporaries and early outputs begin
//   Clobber   the instruction destroys the registers that it names; a call names them all
//   Write     outputs begin; late inputs and temporaries are still in use
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"

namespace kiln::c1 {
class Generator;
}

namespace kiln::c1::lir {

// A Narrow is a compressed reference.
enum class Type : uint8_t { Int, Long, Reference, Narrow, Float, Double };

constexpr bool is_floating(Type type) { return type == Type::Float || type == Type::Double; }
constexpr bool is_reference(Type type) { return type == Type::Reference || type == Type::Narrow; }
constexpr int size_of(Type type) { return type == Type::Int || type == Type::Narrow || type == Type::Float ? 4 : 8; }

// A virtual register. It is written once.
struct VReg {
  explicit operator bool() const { return id != 0; }
  bool operator==(const VReg&) const = default;

  uint32_t id : 24 = 0;
  Type type = Type::Int;
};

using Register = uint8_t;
using RegisterMask = uint32_t;
inline constexpr int kMostRegisters = 32;
inline constexpr RegisterMask kAllRegisters = ~RegisterMask{0};

constexpr RegisterMask mask_of(Register reg) { return RegisterMask{1} << reg; }

// What the allocator knows of the machine.
struct RegisterSet {
  std::span<const Register> choices(Type type) const { return is_floating(type) ? floating : general; }

  std::span<const Register> general, floating;  // those to hand out, the preferred first
  Register scratch;                             // in neither list; it can hold a value of any type
  std::span<const std::string_view> names;
};

// Where a value is.
struct Place {
  enum class Kind : uint8_t { None, Register, Slot, Constant };

  static Place in_register(Register reg) { return {Kind::Register, reg}; }
  static Place in_slot(uint32_t slot) { return {Kind::Slot, slot}; }
  bool is_register() const { return kind == Kind::Register; }
  bool is_slot() const { return kind == Kind::Slot; }
  bool operator==(const Place&) const = default;

  Kind kind = Kind::None;
  uint32_t index : 24 = 0;
};

// One mention of a virtual register.
struct Use {
  VReg value;
  Place place;
};

struct Operand {
  enum class Kind : uint8_t { Value, Constant, Address, Unused };
  enum class Role : uint8_t {
    Input,        // an output may take its register
    LateInput,    // shares with no output, and survives the clobbers
    Temporary,    // shares with nothing
    EarlyOutput,  // the same
    Output,
  };
  enum class Policy : uint8_t {
    Register,
    Any,    // a register or a spill slot
    Fixed,  // the instruction sees it in `fixed`; a move joins that to the value's own place
  };

  bool is_input() const { return role == Role::Input || role == Role::LateInput; }
  bool is_constant() const { return kind == Kind::Constant; }
  bool is_address() const { return kind == Kind::Address; }
  bool is_fixed() const { return policy == Policy::Fixed; }
  Type type() const { return use.value.type; }

  // Visits the virtual registers in this operand.
  void for_each_use(const auto& visit) {
    if (use.value) visit(use);
    if (index.value) visit(index);
  }

  Kind kind = Kind::Value;
  Role role = Role::Input;
  Policy policy = Policy::Register;
  Register fixed = 0;
  bool always_moves = false;  // of a fixed output: even if it stays in that register
  uint8_t shift = 0;          // an address is use + (index << shift) + constant; either register may be missing
  uint8_t size = 0;           // bytes that the instruction touches, if not those of the type
  Use use, index;             // a constant has only a type here
  int64_t constant = 0;       // the bits of a constant, or a displacement
};

struct Move {
  Place to, from;
  Type type = Type::Long;
  int64_t constant = 0;
};

// Where an instruction can hand control to the runtime, which must then find the frame's values.
struct Stop {
  bool precedes_outputs = false;  // it is over before anything is written, so `state` may share with the outputs
  std::span<Use> state;           // what deoptimisation needs; each may be anywhere
  std::span<Use> references;      // the stack map, filled in by the allocator
};

struct Instruction {
  std::string_view name;
  std::span<Operand> operands;
  RegisterMask clobbers = 0;  // the registers of fixed outputs are among them
  uint32_t origin = 0;        // the id of the HIR instruction
  Stop* stop = nullptr;
  const Generator* generator = nullptr;
  std::string_view condition;     // of one that compares, for listings
  std::span<Move> before, after;  // in the order of execution; `after` is skipped when the instruction throws
};

using Position = uint32_t;
inline constexpr Position kNever = ~Position{0};

enum Phase : Position { kGap, kRead, kClobber, kWrite, kPhases };

constexpr Position gap_of(Position position) { return position - position % kPhases; }

// When the values of `stop` are looked at, within its instruction.
inline Phase phase_of(const Stop& stop) { return stop.precedes_outputs ? kRead : kWrite; }

struct Block;

struct Edge {
  Block* from = nullptr;
  Block* to = nullptr;
  std::span<Operand> arguments;  // for the phis of `to`: values or constants
  std::span<Move> moves;         // in the order of execution
};

// A run of blocks that repeats. It steers where values are spilled, and correctness never depends on it.
struct Loop {
  const Block* header = nullptr;
  Position end = 0;
  const Loop* outer = nullptr;
};

struct Block {
  explicit Block(Arena& arena) : phis(&arena), successors(&arena), predecessors(&arena), live_in(&arena) {}

  Position begin() const { return first * kPhases; }
  Position end() const { return (first + count) * kPhases; }

  uint32_t index = 0;             // in Code::blocks
  uint32_t origin = 0;            // the id of the HIR block
  uint32_t first = 0, count = 0;  // in Code::instructions; the last one branches
  float frequency = 1;            // executions per call of the method
  bool is_cold = false;
  bool is_loop_header = false;
  const Block* dominator = nullptr;  // the immediate one
  std::pmr::vector<Use> phis;
  std::pmr::vector<Edge*> successors, predecessors;

  // Found by the allocator.
  const Loop* loop = nullptr;      // the innermost
  std::pmr::vector<VReg> live_in;  // without the phis
};

// One method. A block comes after its dominators, the blocks of a loop stand together, and cold blocks come last.
struct Code {
  explicit Code(Arena& memory) : arena(memory) {}

  VReg new_value(Type type) { return VReg{.id = value_count++, .type = type}; }
  std::span<Instruction> instructions_of(const Block& block) { return {&instructions[block.first], block.count}; }

  Edge& connect(Block& from, Block& to) {
    Edge* edge = arena.make<Edge>(Edge{&from, &to});
    from.successors.push_back(edge);
    to.predecessors.push_back(edge);
    return *edge;
  }

  Arena& arena;
  std::vector<Block*> blocks;
  std::vector<Instruction> instructions;
  uint32_t value_count = 1;
  uint32_t slot_count = 0;
};

}  // namespace kiln::c1::lir
