// Methods of the class library whose meaning the compiler knows. jdk-stubs/intrinsics.cpp says which methods they are,
// and vm/c1/intrinsics translates them. One value may stand for overloads, which differ in their descriptors.
#pragma once

#include <cstdint>

namespace kiln {

enum class Intrinsic : uint16_t {
  None,

  // Numbers
  Abs,
  Min,
  Max,
  Sqrt,
  Floor,
  Ceil,
  Rint,
  Fma,
  MultiplyHigh,
  BitCount,
  LeadingZeros,
  TrailingZeros,
  ReverseBytes,
  RawBits,  // between a float or double and its bits
};

}  // namespace kiln
