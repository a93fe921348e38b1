// A method while the program runs, and the call sites in it.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>

#include "base/result.h"
#include "classfile/basic_type.h"
#include "classfile/bytecodes.h"
#include "classfile/class_file.h"
#include "model/object.h"

namespace kiln {

class Thread;
struct Method;
struct MethodHistory;

using CodeAddress = uintptr_t;

enum class Intrinsic : uint16_t;  // model/intrinsics.h; 0 for an ordinary method

// The native methods through which method handles call (java.lang.invoke). Each takes any descriptor.
enum class HandleLinker : uint8_t { None, InvokeBasic, LinkToStatic, LinkToSpecial, LinkToVirtual, LinkToInterface };

// The arguments of a call, in their homes on the caller's stack. The receiver is slot 0.
struct Arguments {
  Slot operator[](int slot) const { return first[-slot]; }

  const Slot* first;
};

// The C++ side of a native method. Booleans, bytes, chars and shorts are returned widened to int.
using NativeFunction = Result<Slot> (*)(Thread&, Method&, Arguments);

// How a linked call finds the method to run.
enum class Dispatch : uint8_t {
  Unlinked,
  Static,     // `target`, once its class is initialised
  Direct,     // `target`, on a receiver that is not null
  Virtual,    // the receiver's vtable, at target->table_index
  Interface,  // the receiver's interface table, under target->holder, at target->table_index
};

// One invoke instruction. Both tiers call through what stage 4 has linked here.
struct CallSite {
  Method* target = nullptr;
  // A hidden last argument that the library chose when it linked an invokedynamic or a signature-polymorphic call.
  // Such calls are Static: `target` is an adapter that takes the receiver, if any, as its first argument.
  Object* appendix = nullptr;
  Class* receiver_bound = nullptr;  // an interface that the receiver must implement, if dispatch does not prove it
  uint16_t bci = 0;
  uint16_t argument_slots = 0;  // with the receiver, and once linked with the appendix
  Opcode opcode = Opcode::nop;
  uint8_t result_slots = 0;
  std::atomic<Dispatch> dispatch = Dispatch::Unlinked;  // written last: it publishes the rest
};

// Each call of a method, and each jump backwards, counts one of these down. Below zero, the tiering policy is asked.
// They lie apart from the Method, whose page of the start-up image then stays unwritten.
struct Budgets {
  int32_t invocations = 0;
  int32_t back_edges = 0;
};

struct Method {
  bool is_static() const { return access.is_static(); }
  bool is_native() const { return access.is_native(); }
  bool is_abstract() const { return access.is_abstract(); }
  const classfile::Code& code() const { return *info->code; }

  // The call site at `bci`, in a method that has been prepared.
  CallSite& call_site(Bci bci) const;
  std::string short_name() const;  // "java.lang.String::length"
  std::string signature() const;   // "int java.lang.String.length()"

  // A call jumps to one of these two and never asks for the tier (x64/calling_convention.h).
  std::atomic<CodeAddress> entry = 0;        // with the first arguments in registers
  std::atomic<CodeAddress> stack_entry = 0;  // with every argument in its home

  // Set when the method is prepared, before it first runs (runtime/execution/preparation.h).
  Budgets* budgets = nullptr;
  std::atomic<uint8_t*> quick_code = nullptr;  // the interpreter's copy of the bytecode, which it rewrites as it links
  std::span<CallSite> call_sites;              // in the order of the bytecode
  MethodHistory* history = nullptr;
  uint32_t frame_bytes = 0;   // the most stack that an interpreted frame needs
  uint16_t extra_locals = 0;  // locals that are not arguments

  uint16_t argument_slots = 0;  // with the receiver
  Class* holder = nullptr;
  const classfile::MethodInfo* info = nullptr;
  std::atomic<NativeFunction> native_function = nullptr;
  Symbol name, descriptor;
  int32_t table_index = -1;   // in the vtable, or for an interface's method in its interface table; -1 if in neither
  uint32_t native_index = 0;  // for the library: finds this process's address of a JNI function
  AccessFlags access;
  Intrinsic intrinsic{};
  BasicType result = BasicType::Void;
  HandleLinker linker = HandleLinker::None;
  std::atomic<bool> is_overridden = false;  // by a linked class; compiled code may assume that it is not

  // What the library's annotations ask of the VM.
  bool is_hidden : 1 = false;  // left out of stack traces
  bool is_caller_sensitive : 1 = false;
  bool is_lambda_form : 1 = false;
  bool force_inline : 1 = false;
  bool dont_inline : 1 = false;
  bool may_use_reserved_stack : 1 = false;
};

}  // namespace kiln
