// What the runtime knows of generated code without including the assembler.
#pragma once

#include <array>

#include "base/address_space.h"
#include "model/method.h"

namespace kiln {

inline constexpr int kRegisterArgumentSlots = 8;

// Nothing is mapped this low, so an access to a field of null faults.
inline constexpr size_t kNullFaultRange = 2 * kMB;

// Addresses of the machine code that is generated at start-up. vm/x64 and vm/interpreter fill these in, and describe
// each; the runtime only stores them in methods and frames.
struct Stubs {
  // Into Java and out of it.
  Slot (*call_java)(Thread*, Method*, const Slot* slots, size_t count) = nullptr;
  CodeAddress call_java_return = 0;
  CodeAddress call_runtime = 0;
  CodeAddress call_runtime_from_interpreter = 0;
  CodeAddress call_before_method = 0;
  CodeAddress throw_pending = 0;  // call this to throw the thread's pending exception
  CodeAddress deoptimize = 0;     // call this to leave compiled code, at a Site
  CodeAddress deoptimize_on_return = 0;

  // Against stale words in C++ frames (stack_roots.h).
  Slot (*call_on_clean_stack)(Thread&, Slot (*function)(Thread&), size_t depth) = nullptr;
  CodeAddress wipe_scanned_stack = 0;

  // Values for Method::entry. They move the register arguments to their homes and go on at Method::stack_entry.
  // Indexed by argument slots; the last serves all larger counts.
  std::array<CodeAddress, kRegisterArgumentSlots + 2> store_arguments{};

  // Values for Method::stack_entry.
  CodeAddress load_arguments = 0;  // of a compiled method: goes on at Method::entry
  CodeAddress first_call = 0;
  CodeAddress call_native = 0;
  CodeAddress call_lingering_native = 0;
  CodeAddress interpret = 0;
  CodeAddress interpret_synchronized = 0;
  std::array<CodeAddress, 6> handle_linkers{};  // by HandleLinker

  struct Cell* (*make_quick_code)(const Method&) = nullptr;

  // Places in the interpreter where a frame can go on.
  AddressRange interpreter;
  CodeAddress interpreter_resume = 0;  // at the frame's instruction
  CodeAddress interpreter_return = 0;  // after the frame's call has returned
  CodeAddress interpreter_catch = 0;   // by looking for a handler of the pending exception
  CodeAddress interpreter_null_pointer = 0;
};

extern Stubs stubs;

}  // namespace kiln
