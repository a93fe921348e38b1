// A node of the HIR is one operation, and the SSA value that it gives. Nodes know their inputs but not their uses: a
// pass that replaces a node leaves a forwarding pointer, and Graph::apply_replacements() follows those in one sweep.
#pragma once

#include <cstdint>
#include <span>

#include "c1/hir/operations.h"
#include "model/class.h"
#include "model/history.h"
#include "model/method.h"
#include "runtime/code/compiled_code.h"

namespace kiln::c1 {

struct Block;
struct Node;

// The type in which the HIR computes with a Java value.
constexpr Type type_of(BasicType type) {
  switch (type) {
    case BasicType::Long:
      return Type::Long;
    case BasicType::Float:
      return Type::Float;
    case BasicType::Double:
      return Type::Double;
    case BasicType::Reference:
      return Type::Reference;
    case BasicType::Void:
      return Type::Void;
    default:
      return Type::Int;
  }
}

// Accesses in different regions never meet, except that Raw meets the elements of numbers, and Anywhere meets all.
enum class Region : uint8_t {
  Fixed,     // never written while this code can see it: metadata, and the like
  Field,     // Place::field, of any object
  Element,   // of any array whose elements are stored as Place::stored
  Raw,       // through Unsafe, in an array of numbers or outside the heap
  Anywhere,  // through Unsafe
};

// The memory at base + (index << scale) + offset. The base is a Reference or a Long. The index is a Long, or an Int
// that is not negative; it is the constant 0 where there is none. A static field has its address as a constant base.
struct Place {
  bool operator==(const Place&) const = default;

  Field* field;  // of Region::Field; else null
  int32_t offset;
  uint8_t scale;
  // Boolean and Char load without sign. Reference is the 32-bit form: a node of type Reference expands or compresses
  // it. Long, for a node of type Reference, is a full address.
  BasicType stored;
  Region region;
  bool is_ordered : 1;     // volatile: no access moves across this one. A Fence follows a store that needs it.
  bool needs_barrier : 1;  // the holder is the base, or for a static field the mirror of its class
};

// Where a field, or an array element of this type, lies.
Place place_of(Field& field);
Place place_of_element(BasicType type);

// The interpreter's frame for one method at one point. States are immutable in meaning, and nodes may share them.
struct State {
  std::span<Node*> locals() const { return values.first(local_count); }
  std::span<Node*> stack() const { return values.subspan(local_count, values.size() - local_count - lock_count); }
  std::span<Node*> locks() const { return values.last(lock_count); }

  Method* method = nullptr;
  State* caller = nullptr;  // of an inlined method
  // By slots, as FrameState has them. Null stands for a dead slot, and for the first slot of a long or double.
  std::span<Node*> values;
  Bci bci = 0;
  uint16_t local_count = 0;
  uint16_t lock_count = 0;
  uint32_t elided_locks = 0;              // a bit for each of locks()
  Resume resume = Resume::AtInstruction;  // of the innermost state
  bool is_of_failure = false;             // it is right only if its guard has failed, so no other node may take it over
  uint32_t mark = 0;                      // see Graph::new_mark()
};

// What a Virtual node stands for. Within one chain of states, one object is one node; objects may form cycles.
struct Shape {
  struct Part {
    uint32_t offset;
    BasicType type;
  };

  Class* klass = nullptr;
  int32_t length = 0;     // as in VirtualObject
  std::span<Part> parts;  // one for each input
};

struct SwitchCase {
  int32_t key;
  uint32_t successor;  // an index; several cases may share it
};

// What is known about a reference.
struct Stamp {
  Class* klass = nullptr;  // it is null or an instance of this class, if there is one
  bool is_exact = false;   // and not of a subclass
  bool is_non_null = false;
  bool is_stable = false;  // of a constant array: an element that is not zero stays as it is
};

struct Node {
  Node() : place{} {}

  bool is(Op other) const { return op == other; }
  bool has(Effect effect) const { return (info(op).effects & effect) != 0; }
  bool has_place() const { return op >= Op::Load && op <= Op::FetchAdd; }
  bool is_constant() const { return op == Op::Constant; }
  bool is_constant(int64_t value) const { return op == Op::Constant && bits == value; }
  Node* input(size_t index) const { return inputs[index]; }

  // The value of a constant that is a pointer or a reference.
  template <typename T>
  T* pointer() const {
    return pointer_to<T>(static_cast<uintptr_t>(bits));
  }

  Op op = Op::Constant;
  Type type = Type::Void;
  Condition condition = Condition::Equal;
  // Site::trap. At a safepoint it is None, or Exception: the frame has handlers that were not compiled, so an
  // exception deoptimises it.
  TrapReason trap = TrapReason::None;
  uint32_t id = 0;  // below Graph::node_count()
  std::span<Node*> inputs;
  Block* block = nullptr;
  State* state = nullptr;  // of a safepoint, Guard or Trap
  Node* replacement = nullptr;
  union {
    Place place;
    int64_t bits;
    CodeAddress function;
    const Shape* shape;
    std::span<const SwitchCase> cases;  // by rising key
  };
  Stamp stamp;  // holds wherever the value does
  // The instruction that it came from, for diagnostics.
  Method* method = nullptr;
  Bci bci = 0;
};

}  // namespace kiln::c1
