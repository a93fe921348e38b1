#include "x64/heap_access.h"

#include "gc/collector.h"
#include "gc/free_run.h"
#include "gc/remembered_set.h"
#include "runtime/memory/heap.h"

namespace kiln::x64 {
namespace {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operands
using gc::Mutator;

KILN_SAVED CodeAddress next_run_stub = 0;
KILN_SAVED CodeAddress remember_stub = 0;

constexpr int32_t kNext = offsetof(Thread, mutator) + offsetof(Mutator, next);
constexpr int32_t kLimit = offsetof(Thread, mutator) + offsetof(Mutator, limit);
constexpr int32_t kLaterRuns = offsetof(Thread, mutator) + offsetof(Mutator, later_runs);

const gc::FastPaths& paths() { return collector().fast_paths(); }

// The current thread's entry for a size class, in one of the Mutator's arrays.
Mem entry(int32_t array, size_t size_class) { return qword_ptr(kThread, array + 8 * static_cast<int32_t>(size_class)); }
Mem entry(int32_t array, Gp size_class) { return qword_ptr(kThread, size_class, 3, array); }

// The tables lie in the executable, so their addresses fit a displacement.
template <typename T>
Mem table_entry(const T* table, Gp index) {
  return ptr(address_of(table), index, std::countr_zero(sizeof(T)), sizeof(T));
}

size_t array_size(const Class& array_class, int32_t length) {
  return length < 0 ? SIZE_MAX : Array::size_for(length, size_t{1} << array_class.element_shift);
}

// kScratch holds the end of the new cell.
void bump(MacroAssembler& masm, const auto& size_class, Label slow) {
  masm.cmp(kScratch, entry(kLimit, size_class));
  masm.ja(slow);
  masm.mov(entry(kNext, size_class), kScratch);
}

void take_cell(MacroAssembler& masm, Gp result, Gp size_class, Label slow) {
  masm.movzx(kScratch.r32(), table_entry(paths().cell_sizes, size_class));
  masm.mov(result, entry(kNext, size_class));
  masm.add(kScratch, result);
  bump(masm, size_class, slow);
}

// Cells are zeroed in bulk, so the class is all that an object needs.
void set_class(MacroAssembler& masm, Gp object, const Class& klass) {
  masm.mov(KILN_MEMBER(object, Object, class_address), Imm(address_of(&klass)));
}

void allocate_fixed(MacroAssembler& masm, Gp result, const Class& klass, size_t bytes, Label slow) {
  if (bytes > paths().largest_cell) {
    masm.jmp(slow);
    return;
  }
  const size_t size_class = paths().size_class(bytes, gc::contents_of(klass));
  masm.mov(result, entry(kNext, size_class));
  masm.lea(kScratch, ptr(result, paths().cell_sizes[size_class]));
  bump(masm, size_class, slow);
  set_class(masm, result, klass);
}

// Turns a size in bytes, a multiple of 8, into its size class.
void classify(MacroAssembler& masm, Gp bytes, gc::Contents contents) {
  masm.shr(bytes.r32(), kReferenceShift);
  masm.movzx(bytes.r32(), table_entry(paths().size_classes(contents), bytes));
}

void classify_array(MacroAssembler& masm, Gp size_class, const Class& array_class, Gp length, Label too_long) {
  masm.cmp(length.r32(), (paths().largest_cell - Array::kElementsOffset) >> array_class.element_shift);
  masm.ja(too_long);
  masm.lea(size_class.r32(), ptr(Array::kElementsOffset + kObjectAlignment - 1, length, array_class.element_shift));
  classify(masm, size_class, gc::contents_of(array_class));
}

// kScratch holds the size class.
void retry_in_next_run(MacroAssembler& masm, Label retry) {
  masm.call_outward(next_run_stub);
  masm.jnz(retry);
}

void retry_fixed(MacroAssembler& masm, const Class& klass, size_t bytes, Label retry) {
  if (bytes > paths().largest_cell) return;
  masm.mov(kScratch.r32(), paths().size_class(bytes, gc::contents_of(klass)));
  retry_in_next_run(masm, retry);
}

// gc::start_next_run(), for the size class in kScratch. Sets the zero flag if there is none.
void generate_next_run(MacroAssembler& masm) {
  const Label done = masm.newLabel();
  masm.push(rax);
  masm.push(rcx);
  masm.mov(rax, entry(kLaterRuns, kScratch));
  masm.test(rax, rax);
  masm.jz(done);
  masm.mov(entry(kNext, kScratch), rax);
  masm.movzx(ecx, KILN_MEMBER(rax, gc::FreeRun, bytes));
  masm.add(rcx, rax);
  masm.mov(entry(kLimit, kScratch), rcx);
  masm.movzx(ecx, KILN_MEMBER(rax, gc::FreeRun, distance_to_next));
  masm.mov(qword_ptr(rax), 0);
  masm.test(ecx, ecx);
  masm.lea(rax, ptr(rax, rcx));
  masm.cmovnz(rcx, rax);
  masm.mov(entry(kLaterRuns, kScratch), rcx);
  masm.test(rax, rax);
  masm.bind(done);
  masm.pop(rcx);
  masm.pop(rax);
  masm.ret();
}

// gc::record_stores(), for the slot whose address is in kScratch. The holder is on the stack, and is popped.
void generate_remember(MacroAssembler& masm) {
  constexpr int kCardShift = std::countr_zero(gc::kCardSize);
  const Label whole = masm.newLabel(), new_card = masm.newLabel(), append = masm.newLabel();
  masm.push(rax);
  masm.mov(rax, qword_ptr(rsp, 16));
  masm.cmp(KILN_MEMBER(rax, Object, colour), +gc::kCarded);
  masm.jne(whole);

  masm.shr(kScratch, kCardShift);
  masm.mov(rax, gc::kCardTable.origin);
  masm.cmp(byte_ptr(rax, kScratch), 0);
  masm.je(new_card);
  masm.pop(rax);
  masm.ret(8);

  masm.bind(new_card);
  masm.mov(byte_ptr(rax, kScratch), 1);
  masm.shl(kScratch, kCardShift);
  masm.add(kScratch, gc::kCardTag);
  masm.jmp(append);

  masm.bind(whole);
  masm.mov(KILN_MEMBER(rax, Object, colour), +gc::kRemembered);
  masm.mov(kScratch, rax);

  masm.bind(append);
  masm.mov(eax, sizeof(uintptr_t));
  masm.lock().xadd(qword_ptr_abs(address_of(&gc::remembered_set_top)), rax);
  masm.mov(qword_ptr(rax), kScratch);
  masm.pop(rax);
  masm.ret(8);
}

}  // namespace

void generate_heap_stubs(MacroAssembler& masm) {
  masm.align(asmjit::AlignMode::kCode, 32);
  next_run_stub = masm.here();
  generate_next_run(masm);
  masm.align(asmjit::AlignMode::kCode, 32);
  remember_stub = masm.here();
  generate_remember(masm);
}

void allocate_instance(MacroAssembler& masm, Gp result, const Class& klass, Gp /*temp*/, Label slow) {
  allocate_fixed(masm, result, klass, klass.instance_size, slow);
}

void allocate_instance(MacroAssembler& masm, Gp result, Gp klass, Gp temp, Label slow) {
  masm.mov(temp.r32(), KILN_MEMBER(klass, Class, instance_size));
  masm.cmp(temp.r32(), paths().largest_cell);
  masm.ja(slow);
  classify(masm, temp, gc::Contents::References);
  take_cell(masm, result, temp, slow);
  masm.mov(KILN_MEMBER(result, Object, class_address), klass.r32());
}

void allocate_array(MacroAssembler& masm, Gp result, const Class& array_class, Gp length, Gp temp, Label slow) {
  classify_array(masm, temp, array_class, length, slow);
  take_cell(masm, result, temp, slow);
  set_class(masm, result, array_class);
  masm.mov(dword_ptr(result, Array::kLengthOffset), length.r32());
}

void allocate_array(MacroAssembler& masm, Gp result, const Class& array_class, int32_t length, Gp /*temp*/,
                    Label slow) {
  allocate_fixed(masm, result, array_class, array_size(array_class, length), slow);
  masm.mov(dword_ptr(result, Array::kLengthOffset), length);
}

void allocate_array(MacroAssembler& masm, Gp result, Gp array_class, Gp length, Gp temp, Label slow) {
  // A shift by a variable needs rcx, and a multiplication does not. A negative length comes out too large.
  masm.movzx(temp.r32(), KILN_MEMBER(array_class, Class, element_shift));
  masm.xor_(kScratch.r32(), kScratch.r32());
  masm.bts(kScratch.r32(), temp.r32());
  masm.mov(temp.r32(), length.r32());
  masm.imul(temp, kScratch);
  masm.cmp(temp, paths().largest_cell - Array::kElementsOffset);
  masm.ja(slow);
  masm.add(temp.r32(), Array::kElementsOffset + kObjectAlignment - 1);
  masm.shr(temp.r32(), kReferenceShift);

  masm.mov(kScratch.r32(), address_of(paths().reference_classes));
  if (paths().primitive_classes != paths().reference_classes) {
    masm.mov(result.r32(), address_of(paths().primitive_classes));
    masm.cmp(KILN_MEMBER(array_class, Class, instance_kind), Imm(InstanceKind::PrimitiveArray));
    masm.cmove(kScratch, result);
  }
  masm.movzx(temp.r32(), byte_ptr(kScratch, temp));
  take_cell(masm, result, temp, slow);
  masm.mov(KILN_MEMBER(result, Object, class_address), array_class.r32());
  masm.mov(dword_ptr(result, Array::kLengthOffset), length.r32());
}

void retry_allocation(MacroAssembler& masm, const Class& klass, Label retry) {
  retry_fixed(masm, klass, klass.instance_size, retry);
}

void retry_allocation(MacroAssembler& masm, const Class& array_class, Gp length, Label retry) {
  const Label too_long = masm.newLabel();
  classify_array(masm, kScratch, array_class, length, too_long);
  retry_in_next_run(masm, retry);
  masm.bind(too_long);
}

void retry_allocation(MacroAssembler& masm, const Class& array_class, int32_t length, Label retry) {
  retry_fixed(masm, array_class, array_size(array_class, length), retry);
}

void write_barrier_check(MacroAssembler& masm, Gp holder, Label slow) {
  if (!paths().has_barrier) return;
  masm.test(KILN_MEMBER(holder, Object, colour), +gc::kWatched);
  masm.jnz(slow);
}

void write_barrier_slow_path(MacroAssembler& masm, Gp holder, Mem slot) {
  if (!paths().has_barrier) return;
  masm.lea(kScratch, slot);
  masm.push(holder);
  masm.call_outward(remember_stub);
}

}  // namespace kiln::x64
