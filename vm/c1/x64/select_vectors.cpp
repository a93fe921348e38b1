// A VectorLoop as AVX2 code. The whole loop is one LIR instruction that clobbers the vector registers it uses, so
// neither the allocator nor the runtime ever sees a 256-bit value.
#include <algorithm>

#include "c1/lir/back_end.h"
#include "c1/tuning/vector_kernel.h"
#include "c1/x64/selector.h"

namespace kiln::c1 {
namespace {

using Step = VectorKernel::Step;

// The instruction for lanes of Int, Long, Float, Double, and Ints cut to 1 or 2 bytes; 0 where there is none.
struct Row {
  Op op;
  std::array<InstId, 6> by_type;
};

constexpr Row kRows[] = {
    {Op::Add, {Inst::kIdVpaddd, Inst::kIdVpaddq, Inst::kIdVaddps, Inst::kIdVaddpd, Inst::kIdVpaddb, Inst::kIdVpaddw}},
    {Op::Sub, {Inst::kIdVpsubd, Inst::kIdVpsubq, Inst::kIdVsubps, Inst::kIdVsubpd, Inst::kIdVpsubb, Inst::kIdVpsubw}},
    {Op::Mul, {Inst::kIdVpmulld, 0, Inst::kIdVmulps, Inst::kIdVmulpd}},
    {Op::Div, {0, 0, Inst::kIdVdivps, Inst::kIdVdivpd}},
    {Op::And, {Inst::kIdVpand, Inst::kIdVpand, Inst::kIdVandps, Inst::kIdVandpd, Inst::kIdVpand, Inst::kIdVpand}},
    {Op::Or, {Inst::kIdVpor, Inst::kIdVpor, 0, 0, Inst::kIdVpor, Inst::kIdVpor}},
    {Op::Xor, {Inst::kIdVpxor, Inst::kIdVpxor, Inst::kIdVxorps, Inst::kIdVxorpd, Inst::kIdVpxor, Inst::kIdVpxor}},
    {Op::Shl, {Inst::kIdVpsllvd, Inst::kIdVpsllvq}},
    {Op::Shr, {Inst::kIdVpsravd}},
    {Op::Ushr, {Inst::kIdVpsrlvd, Inst::kIdVpsrlvq}},
    {Op::Min, {Inst::kIdVpminsd}},
    {Op::Max, {Inst::kIdVpmaxsd}},
    {Op::Abs, {Inst::kIdVpabsd}},
    {Op::Sqrt, {0, 0, Inst::kIdVsqrtps, Inst::kIdVsqrtpd}},
    {Op::Parameter,
     {Inst::kIdVpbroadcastd, Inst::kIdVpbroadcastq, Inst::kIdVbroadcastss, Inst::kIdVbroadcastsd, Inst::kIdVpbroadcastb,
      Inst::kIdVpbroadcastw}},
};

size_t column_of(Type type) { return static_cast<size_t>(type) - static_cast<size_t>(Type::Int); }

InstId instruction_for(Op op, Type type, int int_bytes = 4) {
  const Row* row = std::ranges::find(kRows, op, &Row::op);
  return row == std::end(kRows) || type == Type::Reference
             ? 0
             : row->by_type[int_bytes < 4 ? column_of(Type::Double) + int_bytes : column_of(type)];
}

// Casts from floats to integers saturate in Java, and the CPU's do not.
InstId conversion(Type from, Type to) {
  if (from == Type::Int)
    return std::array<InstId, 4>{0, Inst::kIdVpmovsxdq, Inst::kIdVcvtdq2ps, Inst::kIdVcvtdq2pd}[column_of(to)];
  if (!is_floating(from) || !is_floating(to)) return 0;
  return to == Type::Double ? Inst::kIdVcvtps2pd : Inst::kIdVcvtpd2ps;
}

// The operands are the node's inputs, then these.
enum ExtraOperand { kCounter, kResult };

class KernelEmitter {
 public:
  KernelEmitter(Emitter& emitter, const Node& node)
      : e_(emitter),
        node_(node),
        kernel_(*node.pointer<VectorKernel>()),
        counter_(e_.wide(node.inputs.size() + kCounter)) {}

  void run() {
    const Label top = e_.newLabel(), done = e_.newLabel();
    e_.emit(Inst::kIdMov, counter_, e_.operand(VectorKernel::kFrom));
    if (kernel_.reduction) e_.emit(Inst::kIdMov, result(), e_.operand(VectorKernel::kInitial));
    e_.emit(Inst::kIdCmp, counter_, e_.operand(VectorKernel::kTo));
    e_.je(done);
    for (const Step& step : kernel_.setup) broadcast(vector(step.result, step.type), step.type, e_.operand(step.input));
    e_.align(asmjit::AlignMode::kCode, 32);
    e_.bind(top);
    for (const Step& step : kernel_.body) emit_step(step);
    e_.add(counter_, kernel_.rises ? kernel_.lanes : -kernel_.lanes);
    e_.emit(Inst::kIdCmp, counter_, e_.operand(VectorKernel::kTo));
    e_.jne(top);
    if (kernel_.reduction) reduce(*kernel_.reduction);
    e_.vzeroupper();  // or else SSE instructions would carry the upper halves along
    e_.bind(done);
  }

 private:
  Gp result() { return e_.reg(node_.inputs.size() + kResult); }
  int bytes_of(Type type) const { return type == Type::Int ? kernel_.int_bytes : size_of(lir_type_of(type)); }
  InstId instruction(Op op, Type type) const { return instruction_for(op, type, kernel_.int_bytes); }

  x86::Vec vector(uint32_t number, Type type) const {
    if (kernel_.lanes * bytes_of(type) == VectorKernel::kVectorBytes) return x86::ymm(number);
    return x86::xmm(number);
  }

  Mem element(const Step& step) const {
    const int bytes = byte_size(step.stored);
    return x86::ptr(e_.wide(step.input), counter_, std::countr_zero<unsigned>(bytes), step.offset,
                    kernel_.lanes * bytes);
  }

  void broadcast(const x86::Vec& target, Type type, asmjit::Operand value) {
    if (value.isImm()) value = e_.constant_in_memory(value.as<Imm>().value(), bytes_of(type));
    if (value.isMem()) value.as<Mem>().setSize(bytes_of(type));
    if (x86::Reg::isGp(value)) {
      e_.emit(bytes_of(type) <= 4 ? Inst::kIdVmovd : Inst::kIdVmovq, target.xmm(), value);
      value = target.xmm();
    }
    e_.emit(instruction(Op::Parameter, type), target, value);
  }

  void emit_step(const Step& step) {
    const x86::Vec target = vector(step.result, step.type);
    const auto operand = [&](size_t index) { return vector(step.operands[index], step.type); };
    if (step.op == Op::Load) return load(step, target);
    if (step.op == Op::Store) return store(step, operand(0));
    if (step.op == Op::Phi) return count(target);
    if (step.op == Op::Select) return choose(step, target);
    if (step.op == Op::Convert) {
      e_.emit(conversion(step.operand_type, step.type), target, vector(step.operands[0], step.operand_type));
    } else if (info(step.op).input_count == 1) {
      e_.emit(instruction(step.op, step.type), target, operand(0));
    } else {
      e_.emit(instruction(step.op, step.type), target, operand(0), operand(1));
    }
  }

  void load(const Step& step, const x86::Vec& target) {
    if (step.is_uniform) return broadcast(target, step.type, x86::ptr(e_.wide(step.input), step.offset));
    InstId id = Inst::kIdVmovups;
    if (step.stored == BasicType::Boolean) id = Inst::kIdVpmovzxbd;
    if (step.stored == BasicType::Byte) id = Inst::kIdVpmovsxbd;
    if (step.stored == BasicType::Char) id = Inst::kIdVpmovzxwd;
    if (step.stored == BasicType::Short) id = Inst::kIdVpmovsxwd;
    e_.emit(kernel_.int_bytes < 4 ? Inst::kIdVmovups : id, target, element(step));
  }

  // Narrow elements come masked, so that packing does not saturate.
  void store(const Step& step, const x86::Vec& value) {
    const Mem place = element(step);
    if (byte_size(step.stored) == bytes_of(step.type))
      return static_cast<void>(e_.emit(Inst::kIdVmovups, place, value));
    if (value.isYmm()) e_.vextracti128(kFloatScratch, value.ymm(), 1);
    e_.vpackusdw(kFloatScratch, value.xmm(), kFloatScratch);
    if (byte_size(step.stored) == 1) e_.vpackuswb(kFloatScratch, kFloatScratch, kFloatScratch);
    e_.emit(place.size() == 4   ? Inst::kIdVmovd
            : place.size() == 8 ? Inst::kIdVmovq
                                : Inst::kIdVmovups,
            place, kFloatScratch);
  }

  void count(const x86::Vec& target) {
    const x86::Vec lane_numbers = vector(kFloatScratch.id(), Type::Int);
    broadcast(target, Type::Int, counter_.r32());
    e_.emit(Inst::kIdVpmovzxbd, lane_numbers, e_.constant_in_memory(0x0706'0504'0302'0100, 8));
    e_.vpaddd(target, target, lane_numbers);
  }

  // The CPU compares integers only for "equal" and "greater". The other conditions swap the operands or the choices.
  void choose(const Step& step, const x86::Vec& target) {
    const Condition condition = step.condition;
    const bool is_long = step.type == Type::Long;
    const bool is_equality = condition == Condition::Equal || condition == Condition::NotEqual;
    const size_t first = condition == Condition::Less || condition == Condition::GreaterOrEqual ? 1 : 0;
    const bool is_negated = condition == Condition::NotEqual || condition == Condition::GreaterOrEqual ||
                            condition == Condition::LessOrEqual;
    const auto operand = [&](size_t index, Type type) { return vector(step.operands[index], type); };
    const bool compares_longs = step.operand_type == Type::Long;
    const InstId compare = is_equality ? (compares_longs ? Inst::kIdVpcmpeqq : Inst::kIdVpcmpeqd)
                                       : (compares_longs ? Inst::kIdVpcmpgtq : Inst::kIdVpcmpgtd);
    const x86::Vec mask = vector(kFloatScratch.id(), step.type);
    e_.emit(compare, vector(mask.id(), step.operand_type), operand(first, step.operand_type),
            operand(1 - first, step.operand_type));
    if (is_long && !compares_longs) e_.emit(Inst::kIdVpmovsxdq, mask, mask.xmm());
    e_.emit(Inst::kIdVpblendvb, target, operand(is_negated ? 2 : 3, step.type), operand(is_negated ? 3 : 2, step.type),
            mask);
  }

  // Folds the upper half of the lanes onto the lower until one is left, and then the initial value onto that.
  void reduce(VectorKernel::Reduction reduction) {
    const Type type = node_.type;
    const Xmm total = x86::xmm(reduction.accumulator);
    const InstId move = type == Type::Int ? Inst::kIdVmovd : Inst::kIdVmovq;
    const auto combine = [&] { e_.emit(instruction(reduction.op, type), total, total, kFloatScratch); };
    for (int half = kernel_.lanes * bytes_of(type) / 2; half >= bytes_of(type); half /= 2) {
      half == 16 ? e_.vextracti128(kFloatScratch, total.ymm(), 1) : e_.vpsrldq(kFloatScratch, total, half);
      combine();
    }
    e_.emit(move, kFloatScratch, result());
    combine();
    e_.emit(move, result(), total);
  }

  Emitter& e_;
  const Node& node_;
  const VectorKernel& kernel_;
  Gp counter_;
};

}  // namespace

bool is_supported_in_vectors(const Node& node) {
  const Type operands = node.input(0)->type;
  switch (node.op) {
    case Op::Convert:
      return conversion(operands, node.type) != 0;
    case Op::Select:
      return node.condition <= Condition::LessOrEqual && is_integral(node.type) &&
             (operands == node.type || operands == Type::Int);
    case Op::Neg:
    case Op::ToByte:
    case Op::ToShort:
      return true;
    default:
      return instruction_for(node.op, node.type) != 0 || (node.is(Op::Abs) && is_floating(node.type));
  }
}

void select_vector_loop(Selector& s, const Node& node) {
  const VectorKernel& kernel = *node.pointer<VectorKernel>();
  std::vector<Operand> operands;
  for (size_t index = 0; const Node* input : node.inputs) {
    if (index == VectorKernel::kTo) {
      operands.push_back(s.is_immediate(input) ? s.movable(input) : anywhere(s.in_register(input)));
    } else if (index - VectorKernel::kFirstPointer < kernel.pointer_count) {
      operands.push_back(s.in_register(
          input->is(Op::Reinterpret) && input->input(0)->type == Type::Reference ? input->input(0) : input));
    } else {
      operands.push_back(is_floating(input->type) ? late(s.movable(input)) : s.movable(input));
    }
    ++index;
  }
  operands.push_back(s.temporary());
  if (kernel.reduction) operands.push_back(s.early_result());
  s.add("vector-loop", operands, [source = &node](Emitter& e) { KernelEmitter(e, *source).run(); }).clobbers =
      ((lir::RegisterMask{1} << kernel.register_count) - 1) << kFirstXmm;
}

}  // namespace kiln::c1
