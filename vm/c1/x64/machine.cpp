#include "c1/x64/machine.h"

#include <sys/platform/x86.h>

#include "base/flags.h"
#include "c1/lir/back_end.h"
#include "c1/x64/target.h"

namespace kiln::c1 {
namespace {

// Registers with a short encoding come first, and those that calls to C preserve come last.
constexpr std::array kGeneral{number_of(x86::rax), number_of(x86::rbx), number_of(x86::rdi), number_of(x86::rcx),
                              number_of(x86::rdx), number_of(x86::rsi), number_of(x86::r8),  number_of(x86::r9),
                              number_of(x86::r11), number_of(x86::r14), number_of(x86::r13), number_of(x86::r12)};

constexpr auto kFloating = [] {
  std::array<lir::Register, kFloatScratch.id()> numbers{};
  for (lir::Register next = kFirstXmm; lir::Register & number : numbers) number = next++;
  return numbers;
}();

constexpr std::array<std::string_view, lir::kMostRegisters> kNames{
    "rax",  "rcx",  "rdx",  "rbx",  "rsp",   "rbp",   "rsi",   "rdi",   "r8",    "r9",   "r10",
    "r11",  "r12",  "r13",  "r14",  "r15",   "xmm0",  "xmm1",  "xmm2",  "xmm3",  "xmm4", "xmm5",
    "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"};

// The C library has asked the CPU already. GCC's builtin would ask again at each start, which is slow under a
// hypervisor.
CpuFeatures detect_features() {
  const bool has_avx = flags.UseAVX >= 1 && CPU_FEATURE_ACTIVE(AVX) && CPU_FEATURE_ACTIVE(POPCNT);
  const bool is_v3 = CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) &&
                     CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(LZCNT) && CPU_FEATURE_ACTIVE(MOVBE);
  return {has_avx, has_avx && flags.UseAVX >= 2 && is_v3};
}

}  // namespace

const lir::RegisterSet& register_set() {
  static constexpr lir::RegisterSet kRegisters{kGeneral, kFloating, number_of(kScratch), kNames};
  return kRegisters;
}

const CpuFeatures& cpu() {
  static const CpuFeatures features = detect_features();
  return features;
}

bool chooses_without_branch(Type compared, Type chosen) {
  return !is_floating(chosen) || (compared == chosen && cpu().has_avx);
}

bool is_supported(Op op) {
  switch (op) {
    case Op::Floor:
    case Op::Ceil:
    case Op::Rint:
    case Op::BitCount:
      return cpu().has_avx;
    case Op::VectorLoop:
    case Op::Fma:
    case Op::LeadingZeros:
    case Op::TrailingZeros:
      return cpu().has_avx2;
    default:
      return true;
  }
}

}  // namespace kiln::c1
