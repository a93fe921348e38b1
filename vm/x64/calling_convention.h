// How Java methods call each other, in every tier.
//
// Arguments are numbered in slots, as the JVM numbers locals; a long or double stands in the second of its two.
// Every slot has a home on the caller's stack, in the order of the interpreter's operand stack, so the arguments of an
// interpreted call are at home already. The callee owns the homes and may overwrite them.
//
//   slot 0                 higher addresses
//   ...
//   slot n - 1
//   return address         the caller's stack pointer is the same again after the return
//   caller's rbp     <- rbp
//
// A caller puts the Method in kMethod and calls one of its two entries. Through Method::entry, the first eight slots
// travel in kArguments and their homes are left unwritten; through Method::stack_entry, all are at home. Types play no
// part: floats travel as their bits, and every result comes back in kResult. So no call needs an adapter for its
// signature. The upper half of a 32-bit value is undefined. A call preserves only rsp, rbp and kThread, and Java frames
// keep the stack aligned to 8 bytes, not 16.
//
// A compiled frame is CompiledCode::frame_bytes long. The word at rbp - 8 is reserved for the runtime
// (runtime/execution/frame.h), spill slots follow, and the homes of outgoing arguments lie at the bottom.
#pragma once

#include <asmjit/x86.h>

#include <array>

#include "runtime/execution/stubs.h"

namespace kiln::x64 {

using asmjit::Imm;
using asmjit::Label;
using asmjit::x86::Gp;
using asmjit::x86::Mem;
using asmjit::x86::Xmm;

inline constexpr Gp kThread = asmjit::x86::r15;
inline constexpr Gp kMethod = asmjit::x86::rbx;
inline constexpr Gp kResult = asmjit::x86::rax;
// Never holds a value for long: any macro or stub may overwrite it.
inline constexpr Gp kScratch = asmjit::x86::r10;

inline constexpr std::array<Gp, kRegisterArgumentSlots> kArguments{asmjit::x86::rsi, asmjit::x86::rdx, asmjit::x86::rcx,
                                                                   asmjit::x86::r8,  asmjit::x86::r9,  asmjit::x86::rdi,
                                                                   asmjit::x86::r11, asmjit::x86::r12};

// Besides rsp and rbp (System V ABI).
inline constexpr std::array<Gp, 5> kPreservedByCpp{asmjit::x86::rbx, asmjit::x86::r12, asmjit::x86::r13,
                                                   asmjit::x86::r14, asmjit::x86::r15};

// Below a thread's stack limit there is room for one frame of this size, or for the interpreted frames that
// deoptimisation makes of it. The compiler declines methods that need more of either.
inline constexpr size_t kLargestCompiledFrame = 64 * kKB;

}  // namespace kiln::x64
