// What the compiler hands to the runtime: machine code, and tables that describe each place where it can stop.
// It is plain data. Collection, exceptions, stack traces and deoptimisation read it, and none of them knows the IR.
#pragma once

#include <cstdint>
#include <vector>

#include "model/history.h"
#include "model/method.h"
#include "runtime/code/assumption.h"

namespace kiln {

// Where a value is while a compiled frame stands at a Site.
struct Location {
  enum class Kind : uint8_t {
    Dead,           // never read again; also the first slot of a long or double
    Register,       // index is the register's number; only at runtime calls and traps, as Java calls keep none
    FloatRegister,  // the same
    Stack,          // the word at frame pointer + 8 * index
    Constant,       // CompiledCode::constants[index]
    Virtual,        // CompiledCode::virtual_objects[index]
  };

  Kind kind : 3 = Kind::Dead;
  bool is_compressed : 1 = false;   // a reference in its 32-bit form
  bool is_elided_lock : 1 = false;  // among the locks: not really taken, so deoptimisation takes it
  int32_t index : 27 = 0;
};
static_assert(sizeof(Location) == 4);

// Consecutive entries of CompiledCode::locations.
struct LocationRange {
  uint32_t first = 0;
  uint32_t count = 0;
};

// The frame that the interpreter would have for one method. In a caller, the arguments of the call are already popped.
struct FrameState {
  static constexpr int32_t kNoCaller = -1;

  Method* method = nullptr;
  Bci bci = 0;
  int32_t caller = kNoCaller;  // the state of the method that this one is inlined into
  LocationRange locals;        // may stop short of max_locals: the rest are dead
  LocationRange stack;
  LocationRange locks;  // the oldest first; a synchronized method's own lock leads once it has been taken
};

// An object that escape analysis has taken apart. Deoptimisation allocates it, once per index.
struct VirtualObject {
  static constexpr int32_t kBox = -1;  // as a length: the object came from valueOf(), and so perhaps from its cache

  struct Store {
    uint32_t offset;
    BasicType type;
    Location value;
  };

  Class* klass = nullptr;
  int32_t length = 0;  // of an array
  std::vector<Store> stores;
};

// How the interpreter takes over at a Site.
enum class Resume : uint8_t {
  AtInstruction,  // it runs the instruction at bci, whose operands are on the stack
  AfterCall,      // the invoke at bci has returned; its arguments are off the stack, and its result is not on it yet
  AtEntry,        // like AtInstruction at bci 0, but a synchronized method has yet to take its lock
};

// The return address of a call: to Java, to the runtime, or to the stub that deoptimises.
struct Site {
  static constexpr uint32_t kNoHandler = 0;

  uint32_t return_offset = 0;
  // Where an exception from this call lands, with registers as a normal return leaves them. That code takes the
  // thread's pending exception and picks the handler. Without one, the runtime releases the locks and pops the frame.
  uint32_t handler_offset = kNoHandler;
  int32_t state = 0;         // the innermost FrameState
  LocationRange references;  // the stack map; it covers the references in the states and virtual objects
  Resume resume = Resume::AtInstruction;
  TrapReason trap = TrapReason::None;  // for a call of the stub that deoptimises: the guess that failed
};

// An instruction that stands in for a null check. If it faults, the signal handler goes on at the slow path.
struct ImplicitNullCheck {
  uint32_t fault_offset, slow_path_offset;
};

struct CompiledCode {
  std::vector<uint8_t> bytes;  // entered at the first; will be aligned to 64
  // Offsets of the rel32 operands that lead out of this code. They are computed as if it stood at kCodeArea.begin.
  std::vector<uint32_t> outward_branches;
  uint32_t frame_bytes = 0;  // from the frame pointer down to the stack pointer

  std::vector<Site> sites;                     // by rising offset
  std::vector<ImplicitNullCheck> null_checks;  // the same
  std::vector<FrameState> states;
  std::vector<Location> locations;
  std::vector<Slot> constants;
  std::vector<VirtualObject> virtual_objects;

  std::vector<Object*> objects;  // that the code or its constants point at; they stay alive with it
  std::vector<Assumption> assumptions;
};

}  // namespace kiln
