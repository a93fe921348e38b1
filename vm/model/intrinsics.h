// Methods of the class library whose meaning the compiler knows. jdk-stubs/intrinsics.cpp says which methods they are,
// and vm/c1/intrinsics translates them. One value may stand for overloads, which differ in their descriptors.
#pragma once

#include <cstdint>

namespace kiln {

enum class Intrinsic : uint16_t {
  None,
  Box,  // valueOf() with a cache; it is inlined as usual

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
  Compare,
  FloorMod,
  FloorDiv,
  Sin,
  Cos,
  Tan,
  Exp,
  Log,
  Log10,
  Pow,

  // Objects and classes
  GetClass,
  Construct,  // the constructor of Object
  IdentityHash,
  Clone,
  CurrentThread,
  IsInstance,
  Cast,
  IsAssignableFrom,
  IsArray,
  IsPrimitive,
  IsInterface,
  IsHidden,
  Modifiers,
  Superclass,
  ArrayLength,
  NewArray,
  AllocateInstance,
  KeepAlive,
  RefersTo,
  CallerClass,
  IsCompileConstant,
  FirstArgument,  // the method only gathers statistics

  // Unsafe
  LightFence,
  FullFence,
  SpinWait,
  Get,
  GetOrdered,
  Put,
  PutOrdered,
  PutVolatile,
  CompareAndSet,
  CompareAndExchange,
  GetAndAdd,
  GetAndSet,

  // Arrays and strings
  CheckIndex,
  AccessCharacter,  // in a byte[] that holds UTF-16
  CopyArray,
  EqualBytes,
  CompareLatin1,
  CompareUtf16,
  Mismatch,
  IndexOfCharacter,
  IndexOfByte,
  IndexOfBytes,
  HasNegatives,
  Inflate,
  Compress,
  MultiplyDigits,
  SquareDigits,
  MultiplyModulo,
  SquareModulo,
};

inline constexpr Intrinsic kFirstObjectIntrinsic = Intrinsic::GetClass;
inline constexpr Intrinsic kFirstUnsafeIntrinsic = Intrinsic::LightFence;
inline constexpr Intrinsic kFirstArrayIntrinsic = Intrinsic::CheckIndex;

}  // namespace kiln
