#include "x64/macro_assembler.h"

#include "base/check.h"
#include "base/text.h"
#include "runtime/threads/monitor.h"

namespace kiln::x64 {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operand builders

namespace {

class FatalErrorHandler : public asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* message, asmjit::BaseEmitter* /*origin*/) override {
    fatal(concat("cannot assemble: ", message));
  }
};
FatalErrorHandler& fatal_error_handler = *new FatalErrorHandler;

bool is_subtype(Thread& /*thread*/, const Class& klass, const Class& super) { return klass.is_subtype_of(super); }

}  // namespace

MacroAssembler::MacroAssembler(CodeAddress base) : base_(base) {
  holder_.init(asmjit::Environment::host(), base);
  holder_.setErrorHandler(&fatal_error_handler);
  holder_.attach(this);
  addEncodingOptions(asmjit::EncodingOptions::kOptimizeForSize | asmjit::EncodingOptions::kOptimizedAlign);
}

MacroAssembler::~MacroAssembler() { holder_.detach(this); }

void MacroAssembler::branch_outward(uint8_t opcode, CodeAddress target) {
  embedUInt8(opcode);
  outward_branches_.push_back(offset());
  embedInt32(static_cast<int32_t>(target - (here() + sizeof(int32_t))));
}

void MacroAssembler::call_outward(CodeAddress target) { branch_outward(0xe8, target); }

void MacroAssembler::jump_outward(CodeAddress target) { branch_outward(0xe9, target); }

void MacroAssembler::set_runtime_argument(size_t index, const asmjit::Operand& value) {
  const Mem argument =
      qword_ptr(kThread, static_cast<int32_t>(offsetof(Thread, runtime_arguments) + index * sizeof(Slot)));
  if (Reg::isGp(value)) {
    mov(argument, value.as<Gp>().r64());
  } else if (Reg::isXmm(value)) {
    movq(argument, value.as<Xmm>());
  } else if (value.isImm() && value.as<Imm>().isInt32()) {
    mov(argument, value.as<Imm>());
  } else {
    emit(Inst::kIdMov, value.isMem() && value.size() == 4 ? Gp(kScratch.r32()) : kScratch, value);
    mov(argument, kScratch);
  }
}

void MacroAssembler::call_runtime(RuntimeCall function, std::initializer_list<asmjit::Operand> arguments) {
  call_through(stubs.call_runtime, function, arguments);
}

void MacroAssembler::call_through(CodeAddress stub, RuntimeCall function,
                                  std::initializer_list<asmjit::Operand> arguments) {
  size_t index = 0;
  for (const asmjit::Operand& argument : arguments) set_runtime_argument(index++, argument);
  mov(kScratch.r32(), address_of(function));
  call_outward(stub);
}

void MacroAssembler::call_leaf(CodeAddress function) {
  mov(rbx, rsp);
  and_(rsp, -16);
  call_outward(function);
  mov(rsp, rbx);
}

void MacroAssembler::poll(Label slow) {
  cmp(rsp, KILN_THREAD(poll_limit));
  jbe(slow);
}

void MacroAssembler::load_class(Gp klass, Gp object) { mov(klass.r32(), KILN_MEMBER(object, Object, class_address)); }

void MacroAssembler::load_reference(Gp value, Mem from) {
  from.setSize(sizeof(Compressed));
  mov(value.r32(), from);
  shl(value, kReferenceShift);
}

void MacroAssembler::store_reference(Mem to, Gp value) {
  to.setSize(sizeof(Compressed));
  mov(kScratch, value);
  shr(kScratch, kReferenceShift);
  mov(to, kScratch.r32());
}

void MacroAssembler::check_subtype(Gp klass, const Class& super, Gp temp, Label no) {
  const Imm super_address(address_of(&super));
  switch (super.subtype_test) {
    case SubtypeTest::Display:
      cmp(dword_ptr(klass, static_cast<int32_t>(offsetof(Class, display) + super.depth * sizeof(void*))),
          super_address);
      jne(no);
      break;
    case SubtypeTest::Interface:
      find_interface(temp, klass, super, no);
      break;
    case SubtypeTest::Search:
      const Label yes = newLabel();
      cmp(klass.r32(), super_address);
      short_().je(yes);
      search_supertypes(klass, super_address, no);
      bind(yes);
      break;
  }
}

void MacroAssembler::check_subtype(Gp klass, Gp super, Gp temp, Label no) {
  const Label yes = newLabel();
  const Label not_displayed = newLabel();
  const Label search = newLabel();
  cmp(klass.r32(), super.r32());
  je(yes);
  cmp(KILN_MEMBER(super, Class, subtype_test), SubtypeTest::Interface);
  short_().jae(not_displayed);
  movzx(temp.r32(), KILN_MEMBER(super, Class, depth));
  cmp(super.r32(), dword_ptr(klass, temp, 3, offsetof(Class, display)));
  je(yes);
  jmp(no);
  bind(not_displayed);
  short_().ja(search);
  find_interface(temp, klass, super, no);
  short_().jmp(yes);
  bind(search);
  search_supertypes(klass, super, no);
  bind(yes);
}

// The function reaches no safepoint, so compiled code needs no Site for the call.
void MacroAssembler::search_supertypes(Gp klass, const asmjit::Operand& super, Label no) {
  call_runtime(brief_call<is_subtype>, {klass, super});
  test(kScratch.r8(), kScratch.r8());
  jz(no);
}

void MacroAssembler::find_interface(Gp entry, Gp klass, const Class& interface, Label missing) {
  mov(entry.r32(), interface.interface_hash);
  probe_interfaces(entry, klass, Imm(address_of(&interface)), missing);
}

void MacroAssembler::find_interface(Gp entry, Gp klass, Gp interface, Label missing) {
  mov(entry.r32(), KILN_MEMBER(interface, Class, interface_hash));
  probe_interfaces(entry, klass, interface.r32(), missing);
}

// `entry` holds the hash.
void MacroAssembler::probe_interfaces(Gp entry, Gp klass, const asmjit::Operand& interface, Label missing) {
  const Label probe = newLabel();
  const Label found = newLabel();
  const Mem bucket = dword_ptr(entry, offsetof(InterfaceEntry, interface));
  and_(entry.r32(), KILN_MEMBER(klass, Class, interface_mask));
  add(entry, KILN_MEMBER(klass, Class, interface_table));
  emit(Inst::kIdCmp, bucket, interface);
  short_().je(found);
  bind(probe);
  cmp(bucket, 0);
  je(missing);
  add(entry, sizeof(InterfaceEntry));
  emit(Inst::kIdCmp, bucket, interface);
  jne(probe);
  bind(found);
}

void MacroAssembler::select_virtual(Gp klass) {
  mov(kMethod.r32(), KILN_MEMBER(kMethod, Method, table_index));
  mov(kMethod, qword_ptr(klass, kMethod, 3, sizeof(Class)));
}

void MacroAssembler::select_from_interface(Gp klass, Gp interface, Gp temp, Label missing) {
  mov(interface, KILN_MEMBER(kMethod, Method, holder));
  find_interface(temp, klass, interface, missing);
  mov(temp, KILN_MEMBER(temp, InterfaceEntry, methods));
  mov(kMethod.r32(), KILN_MEMBER(kMethod, Method, table_index));
  mov(kMethod, qword_ptr(temp, kMethod, 3));
}

void MacroAssembler::if_alone(FunctionRef<void(Label shared)> plain, FunctionRef<void()> locked) {
  const Label shared = newLabel();
  const Label done = newLabel();
  cmp(KILN_THREAD(is_alone), 0);
  short_().je(shared);
  plain(shared);
  short_().jmp(done);
  bind(shared);
  locked();
  bind(done);
}

void MacroAssembler::compare_and_swap(const Mem& place, Gp value, Gp expected) {
  const auto plain = [&](Label differs) {
    cmp(place, expected);
    short_().jne(differs);
    mov(place, value);
  };
  if_alone(plain, [&] { lock().cmpxchg(place, value, expected); });
}

void MacroAssembler::lock_object(Gp object, Label slow) {
  const Label done = newLabel();
  const Mem recursions = KILN_MEMBER(object, Object, recursions);
  xor_(eax, eax);
  movzx(kScratch.r32(), KILN_THREAD(id));
  compare_and_swap(KILN_MEMBER(object, Object, lock), kScratch.r16(), ax);
  short_().je(done);
  cmp(ax, kScratch.r16());
  jne(slow);
  cmp(recursions, static_cast<int8_t>(kMostThinRecursions));
  je(slow);
  inc(recursions);
  bind(done);
}

void MacroAssembler::unlock_object(Gp object, Label slow) {
  const Label nested = newLabel();
  const Label done = newLabel();
  const Mem word = KILN_MEMBER(object, Object, lock);
  const Mem recursions = KILN_MEMBER(object, Object, recursions);
  movzx(eax, KILN_THREAD(id));
  cmp(recursions, 0);
  short_().jne(nested);
  xor_(kScratch.r32(), kScratch.r32());
  compare_and_swap(word, kScratch.r16(), ax);
  short_().je(done);
  jmp(slow);
  bind(nested);
  cmp(word, ax);
  jne(slow);
  dec(recursions);
  bind(done);
}

// The CPU gives the least integer for every value that does not fit. Only that value needs a second look.
void MacroAssembler::truncate(Gp result, BasicType to, Xmm value, BasicType from) {
  const Label done = newLabel();
  const Label not_a_number = newLabel();
  const bool is_double = from == BasicType::Double;
  const Gp sized = to == BasicType::Long ? Gp(result.r64()) : Gp(result.r32());
  emit(is_double ? Inst::kIdCvttsd2si : Inst::kIdCvttss2si, sized, value);
  cmp(sized, 1);
  short_().jno(done);
  emit(is_double ? Inst::kIdUcomisd : Inst::kIdUcomiss, value, value);
  short_().jp(not_a_number);
  movq(kScratch, value);
  bt(kScratch, is_double ? 63 : 31);
  short_().jc(done);
  not_(sized);
  short_().jmp(done);
  bind(not_a_number);
  xor_(sized.r32(), sized.r32());
  bind(done);
}

}  // namespace kiln::x64
