// The counters of level 3. Only the commonest case is inline, since most of this code is soon replaced.
#include "c1/lir/back_end.h"
#include "c1/x64/selector.h"
#include "model/profile.h"
#include "x64/stub_generator.h"

namespace kiln::c1 {
namespace {

constexpr int32_t row_offset(int row) { return offsetof(TypeProfile, rows) + row * sizeof(TypeProfile::Row); }
constexpr int32_t kCountOffset = offsetof(TypeProfile::Row, count);

KILN_SAVED CodeAddress record_class_stub = 0;

// The rule of model/profile.h. The object is in kScratch; the address of the profile is on the stack, and is popped.
void generate_record_class(MacroAssembler& e) {
  const Gp profile = x86::rax, row = x86::rcx, klass = kScratch;
  const Label next = e.newLabel(), claim = e.newLabel(), take = e.newLabel(), count = e.newLabel();
  const Label other = e.newLabel(), null = e.newLabel(), done = e.newLabel();
  e.push(profile);
  e.push(row);
  e.mov(profile, x86::qword_ptr(x86::rsp, 3 * sizeof(Slot)));
  e.test(kScratch, kScratch);
  e.short_().jz(null);
  e.load_class(klass, kScratch);
  e.lea(row, x86::ptr(profile, row_offset(0)));

  e.bind(next);
  e.cmp(x86::dword_ptr(row), klass.r32());
  e.short_().je(count);
  e.cmp(x86::dword_ptr(row), 0);
  e.short_().je(claim);
  e.add(row, sizeof(TypeProfile::Row) - row_offset(TypeProfile::kRows));
  e.cmp(row, profile);
  e.lea(row, x86::ptr(row, row_offset(TypeProfile::kRows)));
  e.jne(next);
  e.inc(KILN_MEMBER(profile, TypeProfile, others));
  e.sub(row, sizeof(TypeProfile::Row));
  e.cmp(x86::dword_ptr(row, kCountOffset), 0);
  e.short_().jle(claim);
  e.dec(x86::dword_ptr(row, kCountOffset));
  e.bind(other);
  e.inc(KILN_MEMBER(profile, TypeProfile, others));
  e.short_().jmp(done);

  e.bind(null);
  e.inc(KILN_MEMBER(profile, TypeProfile, nulls));
  e.short_().jmp(done);

  e.bind(claim);
  e.cmp(KILN_MEMBER(klass, Class, is_unloadable), 0);
  e.short_().je(take);
  e.push(row);
  e.mov(row, KILN_MEMBER(klass, Class, arena));
  e.cmp(row, KILN_MEMBER(profile, TypeProfile, arena));
  e.pop(row);
  e.jne(other);
  e.bind(take);
  e.mov(x86::dword_ptr(row), klass.r32());
  e.bind(count);
  e.inc(x86::dword_ptr(row, kCountOffset));

  e.bind(done);
  e.pop(row);
  e.pop(profile);
  e.ret(sizeof(Slot));
}

void select_record_class(Selector& s, const Node& node) {
  const auto profile = static_cast<uintptr_t>(node.bits);
  s.add("record-class", {s.in_register(node.input(0))}, [=](Emitter& e) {
    const Label done = e.newLabel();
    const Label slow = e.slow_path(done, [=](Emitter& e) {
      e.mov(kScratch, e.wide(0));
      e.push(Imm(profile));
      e.call_outward(record_class_stub);
    });
    e.test(e.wide(0), e.wide(0));
    e.jz(slow);
    e.load_class(kScratch, e.wide(0));
    e.cmp(kScratch.r32(), absolute(profile + row_offset(0), sizeof(uint32_t)));
    e.jne(slow);
    e.inc(absolute(profile + row_offset(0) + kCountOffset, sizeof(uint32_t)));
    e.bind(done);
  });
}

}  // namespace

void generate_stubs() {
  MacroAssembler masm(x64::next_stub_address());
  record_class_stub = masm.here();
  generate_record_class(masm);
  x64::commit_stubs(masm);
}

bool select_profiling(Selector& s, const Node& node) {
  if (node.is(Op::Count)) {
    s.add("count", Inst::kIdInc, {sized(lir::address({}, static_cast<int32_t>(node.bits)), sizeof(uint32_t))});
  }
  if (node.is(Op::RecordClass)) select_record_class(s, node);
  return node.is(Op::Count) || node.is(Op::RecordClass);
}

}  // namespace kiln::c1
