// Physical frames, and the one walker that collection, exceptions, stack traces and deoptimisation share.
//
// Frames of all kinds lie on the thread's own stack, chained through the frame pointer: the word that it points at is
// the caller's frame pointer, and the next is the return address. C++ frames lie between the stretches of Java frames:
//
//   older   C++ ... | Entry | Interpreted, Compiled ... | Native or Exit | C++ ... | Entry | ...   newer
//
// Thread::exit_frame leads to the newest Native or Exit frame, and each Entry frame remembers the one before.
#pragma once

#include <array>
#include <span>

#include "runtime/code/compiled_code.h"
#include "runtime/execution/quick_code.h"
#include "runtime/threads/thread.h"

namespace kiln {

class CompiledMethod;

inline constexpr int kCppStackAlignment = 16;

// Each of these four structures lies just below its frame's frame pointer.

// Above the return address lie the locals: local 0 highest, in the home of argument 0. The method has moved its return
// address down to make room for the locals that are not arguments. The operand stack grows down from here.
struct InterpretedFrame {
  static constexpr int64_t kUnwound = -1;

  Bci bci() const { return instruction->bci; }
  Slot& local(int index) const { return locals[-index]; }
  Slot* stack_base() { return reinterpret_cast<Slot*>(this); }

  int64_t lock_count;  // its share of Thread::interpreter_locks; kUnwound once an exception has passed it by
  Cell* instruction;   // up to date during calls
  Slot* locals;
  Method* method;
};

// A method whose arguments are at home but which runs C++: a native method, or any other just before it starts.
struct NativeFrame {
  Method* method;
};

// A call from generated code to the runtime.
struct ExitFrame {
  std::array<Slot, 16> float_registers;
  std::array<Slot, 16> registers;
  Method* no_method;  // null, which tells it from a NativeFrame
};

// A call from C++ to Java.
struct EntryFrame {
  Slot* previous_exit_frame;
  std::array<Slot, 5> saved_registers;
};

class Frame {
 public:
  enum class Kind { End, Entry, Interpreted, Compiled, Native, Exit };

  // The newest frame. The thread is the current one, or the world is stopped.
  static Frame newest(const Thread& thread) { return at_exit(thread.exit_frame); }
  // The frame that the thread's current runtime call came from.
  static Frame runtime_caller(const Thread& thread) { return newest(thread).caller(); }

  Frame caller() const;
  explicit operator bool() const { return kind_ != Kind::End; }

  Kind kind() const { return kind_; }
  Slot* pointer() const { return pointer_; }
  CodeAddress return_address() const { return pointer_[1]; }
  bool is_calling_runtime() const { return is_calling_runtime_; }

  template <typename Layout>
  Layout& as() const {
    return reinterpret_cast<Layout*>(pointer_)[-1];
  }

  // Where the arguments of a call of `method` that made this frame have their homes.
  Slot* first_home(const Method& method) const { return pointer_ + 1 + method.argument_slots; }
  // The stack pointer of a frame that is calling the runtime.
  Slot* stack_pointer() const { return callee_ + 2; }

  // For compiled frames.
  CompiledMethod& code() const;
  const Site& site() const;
  Slot read(Location location) const;  // of any kind but Virtual
  const ExitFrame& registers() const { return reinterpret_cast<const ExitFrame*>(callee_)[-1]; }

  // Makes the frame deoptimise when its call returns or throws. The callee's return address is changed to a stub, and
  // the true one is kept in the frame's reserved word.
  void deoptimize_on_return() const;
  bool will_deoptimize() const;

  // The reserved word, once the frame will deoptimise.
  struct Diverted {
    uint32_t return_address;
    bool from_runtime;  // so the call's result is in the scratch register
  };

 private:
  Frame(Slot* pointer, Kind kind) : pointer_(pointer), kind_(kind) {}
  Frame(Slot* pointer, CodeAddress pc, Slot* callee, bool is_calling_runtime);
  static Frame at_exit(Slot* pointer);
  CodeAddress compiled_pc() const;

  Slot* pointer_;
  Slot* callee_ = nullptr;
  CodeAddress pc_ = 0;
  Kind kind_ = Kind::End;
  bool is_calling_runtime_ = false;
};

}  // namespace kiln
