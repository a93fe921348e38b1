// The registers as the allocator numbers them, and the CPU's features.
#pragma once

#include "c1/lir/lir.h"
#include "x64/macro_assembler.h"

namespace kiln::c1 {

namespace x86 = asmjit::x86;
using asmjit::InstId;
using x64::Gp, x64::Imm, x64::kScratch, x64::Label, x64::MacroAssembler, x64::Mem, x64::Xmm;
using x86::CondCode;
namespace Inst = x86::Inst;

// The general registers keep their own numbers, and the xmm registers follow.
inline constexpr lir::Register kFirstXmm = 16;
inline constexpr Xmm kFloatScratch = x86::xmm15;

constexpr lir::Register number_of(const Gp& reg) { return reg.id(); }
constexpr lir::Register number_of(const Xmm& reg) { return kFirstXmm + reg.id(); }
constexpr lir::RegisterMask mask_of(const auto&... registers) { return (lir::mask_of(number_of(registers)) | ...); }

// All false under -XX:UseAVX=0, which stands for the first x86-64.
struct CpuFeatures {
  bool has_avx = false;   // and so SSE4.1 and popcnt
  bool has_avx2 = false;  // together with BMI1, BMI2, lzcnt and FMA
};

const CpuFeatures& cpu();

inline Gp resized(const Gp& reg, int bytes) {
  if (bytes >= 4) return bytes == 8 ? Gp(reg.r64()) : Gp(reg.r32());
  return bytes == 2 ? Gp(reg.r16()) : Gp(reg.r8Lo());
}

// Never relative to rip, as the code will move.
inline Mem absolute(uintptr_t address, uint32_t bytes) { return x86::ptr_abs(address, bytes); }

constexpr bool fits_immediate(int64_t value) { return value == static_cast<int32_t>(value); }

}  // namespace kiln::c1
