// The operations of the HIR, in one table. Passes ask about effects instead of listing operations.
//
// Operations are close to the machine: a bytecode's checks are separate Guards, so nothing here tests its inputs.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace kiln::c1 {

// Pointers to metadata are Longs below 2 GB.
enum class Type : uint8_t { Void, Int, Long, Float, Double, Reference };

constexpr bool is_floating(Type type) { return type == Type::Float || type == Type::Double; }
constexpr bool is_integral(Type type) { return type == Type::Int || type == Type::Long; }
constexpr bool takes_two_slots(Type type) { return type == Type::Long || type == Type::Double; }
constexpr int width_of(Type type) { return takes_two_slots(type) ? 64 : 32; }  // of a number, in bits

// How Branch, Guard and Select compare their first two inputs, which have one type.
enum class Condition : uint8_t {
  Equal,
  NotEqual,  // holds for NaN
  // Signed. They fail for NaN.
  Less,
  GreaterOrEqual,
  Greater,
  LessOrEqual,
  // Unsigned for integers. For floats they compare like the four above, but hold for NaN.
  Below,
  AboveOrEqual,
  Above,
  BelowOrEqual,
  // Of two Class pointers: the first is, or is not, a subtype of the second.
  Subtype,
  NotSubtype,
};

Condition negate(Condition condition, Type compared);
Condition mirror(Condition condition);  // for swapped inputs; not for the tests of subtypes
std::string_view name_of(Condition condition);

// The CPU keeps accesses in order by itself, except for a store and a later load.
enum class FenceKind : uint8_t {
  Compiler,   // binds only the compiler
  Threads,    // orders those two as other Java threads see them
  Processes,  // and as native code and other processes do
  Pause,      // tells the CPU that the thread spins
};

enum Effect : uint8_t {
  kPure = 0,
  kCommutes = 1 << 0,
  kChecked = 1 << 1,    // is safe only below the guards and branches that protect it
  kReads = 1 << 2,      // Node::place, or any memory if it has no place
  kWrites = 1 << 3,     // the same
  kKept = 1 << 4,       // stays although nothing uses its value
  kSafepoint = 1 << 5,  // has a state; may collect, throw, or be deoptimised before it returns
  kEnds = 1 << 6,       // ends a block
  kPinned = 1 << 7,     // its value does not follow from its inputs

  kStores = kWrites | kKept,
  kAnything = kReads | kWrites | kKept | kSafepoint,
};

// Name, effects, and the number of inputs (-1: any). An address is two inputs, base and index: see Place.
// clang-format off
#define KILN_OPERATIONS(X) \
  /* Values from outside */ \
  X(Constant, kPure, 0)       /* `bits`: an Int is sign-extended, a Reference is its address. It is in no block. */ \
  X(Parameter, kPinned, 0)    /* the argument in slot `bits`; these lead the entry block */ \
  X(Phi, kPinned, -1)         /* one input for each predecessor */ \
  X(Virtual, kPinned, -1)     /* only in states: an object of `shape`, with its fields as inputs. It is in no block. */ \
  X(ThreadPointer, kPure, 0)  /* the Thread, as a Long */ \
  X(Caught, kPinned | kKept, 0)  /* takes the pending exception; it leads the second successor of a Try */ \
  /* Arithmetic, as in Java */ \
  X(Add, kCommutes, 2) X(Sub, kPure, 2) X(Mul, kCommutes, 2) X(Neg, kPure, 1) \
  X(Div, kChecked, 2)         /* an integer divisor is not 0, but may be -1 */ \
  X(Rem, kChecked, 2)         /* the same; integers only */ \
  X(And, kCommutes, 2) X(Or, kCommutes, 2) X(Xor, kCommutes, 2) \
  X(Shl, kPure, 2) X(Shr, kPure, 2) X(Ushr, kPure, 2) X(RotateLeft, kPure, 2)  /* by an Int, modulo the width */ \
  X(MulHigh, kCommutes, 2)    /* the upper half of the signed product of Longs */ \
  X(Min, kCommutes, 2) X(Max, kCommutes, 2)  /* integers only */ \
  X(Abs, kPure, 1) \
  X(Sqrt, kPure, 1) X(Floor, kPure, 1) X(Ceil, kPure, 1) X(Rint, kPure, 1) X(Fma, kPure, 3) \
  X(BitCount, kPure, 1) X(LeadingZeros, kPure, 1) X(TrailingZeros, kPure, 1)  /* of an Int or Long; they give an Int */ \
  X(ReverseBytes, kPure, 1) \
  X(Convert, kPure, 1)        /* Java's cast from the input's numeric type to the node's */ \
  X(ToByte, kPure, 1) X(ToShort, kPure, 1) \
  X(Reinterpret, kPure, 1)    /* the same bits: Int and Float, Long and Double, and from Reference to Long */ \
  X(Select, kPure, 4)         /* a `condition` b ? c : d */ \
  /* Objects and memory */ \
  X(ClassOf, kChecked, 1)     /* the Class pointer of an object */ \
  X(ArrayLength, kChecked, 1) \
  X(FindInterface, kPure, 2)  /* class, constant interface: the InterfaceEntry pointer, or 0 */ \
  X(Load, kChecked | kReads, 2)                /* address */ \
  X(Store, kStores, 3)                         /* address, value */ \
  X(CompareExchange, kReads | kStores, 4)      /* address, value, expected: atomic, and gives what was there */ \
  X(Exchange, kReads | kStores, 3)             /* address, value: the same */ \
  X(FetchAdd, kReads | kStores, 3)             /* the same; these three work on Int, Long and Reference */ \
  X(Fence, kReads | kStores, 0)  /* no access moves across; `bits` is a FenceKind */ \
  X(FirstDifference, kChecked | kReads, 3)     /* two byte[], length: the index where they differ, or one from length up */ \
  X(VectorLoop, kReads | kStores, -1)          /* runs the VectorKernel at address `bits` (tuning/vector_kernel.h) */ \
  X(NewInstance, kPinned | kSafepoint, 1)      /* constant class: linked and concrete */ \
  X(NewArray, kPinned | kSafepoint, 2)         /* array class, length; its slow path throws for a negative length */ \
  X(Box, kPinned, 2)  /* the result of valueOf(), and its argument: gives the former, and is gone before the back end */ \
  X(Lock, kAnything, 1) X(Unlock, kAnything, 1) \
  X(KeepAlive, kKept, 1)  /* no instruction, but the collector finds the object at every safepoint before it */ \
  /* Calls */ \
  X(Call, kAnything, -1)         /* Method pointer, then the arguments; a Long or Double is one input and two slots */ \
  X(CallRuntime, kAnything, -1)  /* `function` is a RuntimeCall; no input or result is floating */ \
  X(CallLeaf, kReads | kStores, -1)  /* `function`, by the C convention, with at most six integer arguments */ \
  X(CallPure, kPure, -1)         /* the same, for a function that touches no memory */ \
  /* Leaving compiled code, and telling the tiering policy */ \
  X(Guard, kKept, 2)             /* goes on if a `condition` b; otherwise like Trap */ \
  X(Poll, kKept | kSafepoint, 0) /* calls the RuntimeCall `function` if the thread's poll limit says so */ \
  X(Spend, kKept | kSafepoint, 2)  /* takes 1 off the int32 at a constant address; below 0, calls `function`(input 1) */ \
  X(Count, kKept, 0)             /* adds 1 to the uint32 at address `bits` */ \
  X(RecordClass, kKept, 1)       /* notes an object, which may be null, in the TypeProfile at address `bits` */ \
  /* Ends of blocks */ \
  X(Jump, kEnds, 0) \
  X(Branch, kEnds, 2)       /* to the first successor if a `condition` b, else to the second */ \
  X(Switch, kEnds, 1)       /* by `cases`; the first successor is the default */ \
  X(Try, kEnds, 0)          /* to the second successor if the block's last node threw, else to the first */ \
  X(Return, kEnds, -1) \
  X(Throw, kEnds | kSafepoint, 1)  /* makes the object the pending exception, and leaves through Stubs::throw_pending */ \
  X(Trap, kEnds, 0)         /* deoptimises at its state, for the reason `trap` */ \
  X(Unreachable, kEnds, 0)  /* follows a call that always throws */
// clang-format on

enum class Op : uint8_t {
#define KILN_DECLARE_OPERATION(name, effects, inputs) name,
  KILN_OPERATIONS(KILN_DECLARE_OPERATION)
#undef KILN_DECLARE_OPERATION
};

struct OperationInfo {
  std::string_view name;
  int effects;
  int input_count;
};

inline constexpr std::array kOperations{
#define KILN_DESCRIBE_OPERATION(name, effects, inputs) OperationInfo{#name, effects, inputs},
    KILN_OPERATIONS(KILN_DESCRIBE_OPERATION)
#undef KILN_DESCRIBE_OPERATION
};

constexpr const OperationInfo& info(Op op) { return kOperations[static_cast<size_t>(op)]; }

}  // namespace kiln::c1
