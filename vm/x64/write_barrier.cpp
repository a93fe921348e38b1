#include "x64/write_barrier.h"

#include "gc/collector.h"
#include "gc/remembered_set.h"
#include "runtime/memory/heap.h"

namespace kiln::x64 {
namespace {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operands
using gc::Mutator;

KILN_SAVED CodeAddress remember_stub = 0;

constexpr int32_t kRemembered = offsetof(Thread, mutator) + offsetof(Mutator, remembered);
constexpr int kCardShift = std::countr_zero(gc::kCardSize);
constexpr uintptr_t kCardTableOrigin = gc::kCardTable.origin;

// Compares the flag of a slot's card with 0. Overwrites the slot's address.
void test_card(MacroAssembler& masm, Gp slot) {
  masm.shr(slot, kCardShift);
  masm.add(slot, qword_ptr_abs(address_of(&kCardTableOrigin)));
  masm.cmp(byte_ptr(slot), 0);
}

// The parts of the barrier's slow path: gc::record_stores() for one slot, whose address is in kScratch. The holder is
// on the stack, above the return address, and is popped.
class RememberStub {
 public:
  explicit RememberStub(MacroAssembler& masm) : masm_(masm) {}

  void generate() {
    const Label is_new = masm_.newLabel();
    masm_.push(rax);
    jump_unless_carded(is_new);
    masm_.mov(rax, kScratch);
    test_card(masm_, rax);
    masm_.je(is_new);
    masm_.bind(done_);
    leave();

    masm_.bind(is_new);
    masm_.mov(rax, cursor_);
    masm_.cmp(rax, cursor_end_);
    masm_.je(no_room_);
    record();
    make_room();
  }

 private:
  // Leaves the holder in rax.
  void jump_unless_carded(Label target) {
    masm_.mov(rax, qword_ptr(rsp, 16));
    masm_.cmp(KILN_MEMBER(rax, Object, colour), +gc::kCarded);
    masm_.jne(target);
  }

  void record() {
    const Label whole = masm_.newLabel();
    masm_.bind(record_);
    jump_unless_carded(whole);
    masm_.shr(kScratch, kCardShift);
    masm_.mov(rax, kCardTableOrigin);
    masm_.mov(byte_ptr(rax, kScratch), 1);
    masm_.shl(kScratch, kCardShift);
    masm_.add(kScratch, gc::kCardTag);
    append_and_leave();

    masm_.bind(whole);
    masm_.mov(KILN_MEMBER(rax, Object, colour), +gc::kRemembered);
    masm_.mov(kScratch, rax);
    append_and_leave();
  }

  void append_and_leave() {
    masm_.mov(rax, cursor_);
    masm_.mov(qword_ptr(rax), kScratch);
    masm_.add(rax, sizeof(uintptr_t));
    masm_.mov(cursor_, rax);
    leave();
  }

  void make_room() {
    const Label is_long = masm_.newLabel();
    masm_.bind(no_room_);
    masm_.mov(rax, gc::kRememberedSetBegin + gc::kLongRememberedSet * sizeof(uintptr_t));
    masm_.cmp(top_, rax);
    masm_.jae(is_long);
    claim(gc::kEntriesPerClaim);

    masm_.bind(is_long);
    masm_.mov(eax, dword_ptr(kScratch));
    masm_.test(eax, eax);
    masm_.jz(done_);
    masm_.push(rcx);
    masm_.mov(ecx, eax);
    masm_.shr(ecx, 3);
    masm_.add(rcx, qword_ptr_abs(address_of(&gc::remembered_set.harmless)));  // a Bitmap is the address of its bit 0
    masm_.movzx(ecx, byte_ptr(rcx));
    masm_.and_(eax, 7);
    masm_.bt(ecx, eax);
    masm_.pop(rcx);
    masm_.jc(done_);
    claim(1);
  }

  void claim(size_t entries) {
    masm_.mov(eax, entries * sizeof(uintptr_t));
    masm_.lock().xadd(top_, rax);
    masm_.mov(cursor_, rax);
    masm_.add(rax, entries * sizeof(uintptr_t));
    masm_.mov(cursor_end_, rax);
    masm_.jmp(record_);
  }

  void leave() {
    masm_.pop(rax);
    masm_.ret(sizeof(Object*));  // NOLINT(bugprone-sizeof-expression)
  }

  MacroAssembler& masm_;
  const Mem cursor_ = qword_ptr(kThread, kRemembered);
  const Mem cursor_end_ = qword_ptr(kThread, kRemembered + offsetof(Mutator::Cursor, end));
  const Mem top_ = qword_ptr_abs(address_of(&gc::remembered_set.top));
  const Label done_ = masm_.newLabel();
  const Label no_room_ = masm_.newLabel();
  const Label record_ = masm_.newLabel();
};

}  // namespace

void generate_barrier_stub(MacroAssembler& masm) {
  masm.align(asmjit::AlignMode::kCode, 32);
  remember_stub = masm.here();
  RememberStub(masm).generate();
}

void write_barrier_check(MacroAssembler& masm, Gp holder, Label slow) {
  if (!collector().fast_paths().has_barrier) return;
  masm.test(KILN_MEMBER(holder, Object, colour), +gc::kWatched);
  masm.jnz(slow);
}

void write_barrier_slow_path(MacroAssembler& masm, Gp holder, Mem slot) {
  if (!collector().fast_paths().has_barrier) return;
  const Label done = masm.newLabel();
  if (slot.hasIndex()) {  // a long array comes here on every store, mostly to a card that is remembered already
    const Label call = masm.newLabel();
    masm.cmp(KILN_MEMBER(holder, Object, colour), +gc::kCarded);
    masm.short_().jne(call);
    masm.lea(kScratch, slot);
    test_card(masm, kScratch);
    masm.short_().jne(done);
    masm.bind(call);
  }
  masm.lea(kScratch, slot);
  masm.push(holder);
  masm.call_outward(remember_stub);
  masm.bind(done);
}

}  // namespace kiln::x64
