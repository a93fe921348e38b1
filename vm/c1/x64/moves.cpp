// The emitter's moves. While kScratch may be holding a value to break a cycle, memory is copied through kFloatScratch.
#include <algorithm>

#include "c1/x64/emitter.h"

namespace kiln::c1 {

void Emitter::copy(const asmjit::Operand& to, const asmjit::Operand& from) {
  if (to != from) emit(Inst::kIdMov, to, from);
}

// One of the two is an xmm register.
void Emitter::copy_floating(const asmjit::Operand& to, const asmjit::Operand& from, int bytes) {
  if (to == from) return;
  if (x86::Reg::isXmm(to) && x86::Reg::isXmm(from)) {
    emit(Inst::kIdMovaps, to, from);
  } else if (to.isReg() && from.isReg()) {
    emit(bytes == 4 ? Inst::kIdMovd : Inst::kIdMovq, to, from);
  } else {
    emit(bytes == 4 ? Inst::kIdMovss : Inst::kIdMovsd, to, from);
  }
}

void Emitter::load_constant(const asmjit::Operand& to, int64_t bits, int bytes) {
  if (x86::Reg::isXmm(to)) {
    if (bits == 0) return static_cast<void>(emit(Inst::kIdXorps, to, to));
    copy_floating(to, constant_in_memory(bits, bytes), bytes);
  } else if (to.isReg()) {
    const Gp low = to.as<Gp>().r32();
    if (bits == 0) return static_cast<void>(xor_(low, low));
    mov(bytes == 4 || bits == static_cast<uint32_t>(bits) ? low : to.as<Gp>(), bits);
  } else if (bytes == 4 || fits_immediate(bits)) {
    mov(to.as<Mem>(), static_cast<int32_t>(bits));
  } else {
    load_constant(kScratch, bits, bytes);
    mov(to.as<Mem>(), kScratch);
  }
}

// No flags are live between instructions, so a move may change them.
void Emitter::emit_moves(std::span<const lir::Move> moves) {
  const bool has_cycle = std::ranges::count(moves, lir::Place::in_register(number_of(kScratch)), &lir::Move::to) != 0;
  for (const lir::Move& move : moves) {
    const int bytes = size_of(move.type);
    const asmjit::Operand to = operand_in(move.to, bytes);
    if (move.from.kind == lir::Place::Kind::Constant) {
      load_constant(to, move.constant, bytes);
      continue;
    }
    const asmjit::Operand from = operand_in(move.from, bytes);
    if (to.isMem() && from.isMem() && !has_cycle) {
      copy(resized(kScratch, bytes), from);
      copy(to, resized(kScratch, bytes));
    } else if (to.isMem() && from.isMem()) {
      copy_floating(kFloatScratch, from, bytes);
      copy_floating(to, kFloatScratch, bytes);
    } else if (x86::Reg::isXmm(to) || x86::Reg::isXmm(from)) {
      copy_floating(to, from, bytes);
    } else {
      emit(Inst::kIdMov, to, from);
    }
  }
}

}  // namespace kiln::c1
