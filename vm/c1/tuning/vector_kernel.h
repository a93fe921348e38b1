// What a VectorLoop node runs: a short program over vector registers, each lane of which does one turn of a loop.
#pragma once

#include <optional>
#include <span>

#include "c1/hir/node.h"

namespace kiln::c1 {

struct VectorKernel {
  static constexpr int kVectorBytes = 32;
  static constexpr int kMostRegisters = 15;
  static constexpr size_t kMostPointers = 8;

  // The node's inputs. The counter goes from the first Long to the second, by whole vectors, and is that of lane 0.
  // Then come the value that a reduction starts from, the pointers of the arrays, and the invariant values.
  enum Input { kFrom, kTo, kInitial, kFirstPointer };

  struct Step {
    // As in the HIR, lane by lane; but a shift takes its count from a vector, and it is already masked.
    // Parameter puts an input in every lane. Phi is the counter. Select chooses operand 2 or 3 by comparing 0 and 1.
    Op op;
    Type type;
    uint8_t result = 0;
    std::array<uint8_t, 4> operands{};
    Type operand_type = Type::Void;
    Condition condition = Condition::Equal;
    uint8_t input = 0;  // for Parameter, Load and Store; an element is at input + counter * its size + offset
    BasicType stored = BasicType::Void;
    bool is_uniform = false;  // a Load of one element, at input + offset, into every lane
    int32_t offset = 0;
  };

  // The node's value is `op` over the initial value and all lanes of one register.
  struct Reduction {
    Op op;
    uint8_t accumulator;
  };

  int lanes;
  int int_bytes;  // of a lane that holds an Int: 1 or 2 if only so many of its bytes are ever stored
  bool rises;
  int register_count;
  size_t pointer_count;
  std::span<const Step> setup, body;
  std::optional<Reduction> reduction;
};

}  // namespace kiln::c1
