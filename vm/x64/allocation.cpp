#include "x64/allocation.h"

#include "gc/collector.h"
#include "runtime/memory/heap.h"

namespace kiln::x64 {
namespace {

using namespace asmjit::x86;  // NOLINT(google-build-using-namespace): registers and operands
using gc::Mutator;

constexpr int32_t kCells = offsetof(Thread, mutator) + offsetof(Mutator, cells);

const gc::FastPaths& paths() { return collector().fast_paths(); }

Mem end_of(const Mem& cursor) { return cursor.cloneAdjusted(offsetof(Mutator::Cursor, end)); }

// The tables lie in the executable, so their addresses fit a displacement.
Mem table_entry(const auto* table, Gp offset) {
  return ptr(offset, static_cast<int32_t>(address_of(table)), sizeof(*table));
}

size_t array_size(const Class& array_class, int32_t length) {
  return length < 0 ? SIZE_MAX : Array::size_for(length, size_t{1} << array_class.element_shift);
}

// gc::take_free_cell(). Overwrites `size_class`.
void take_cell(MacroAssembler& masm, Gp result, Gp size_class, Label slow) {
  static_assert(sizeof(Mutator::Cursor) == 2 * 8 && sizeof(*paths().cell_sizes) == 2);
  masm.add(size_class.r32(), size_class.r32());
  const Mem cursor = qword_ptr(kThread, size_class, 3, kCells);
  masm.mov(result, cursor);
  masm.cmp(result, end_of(cursor));
  masm.je(slow);
  masm.movsxd(kScratch, KILN_MEMBER(result, gc::FreeCell, gap));
  masm.add(kScratch, result);
  masm.mov(cursor, kScratch);
  masm.movzx(kScratch.r32(), table_entry(paths().cell_sizes, size_class));
  masm.add(cursor, kScratch);
}

// Cells are zeroed in bulk, so this one store, which also wipes the gap, is all that an object needs.
void set_header(MacroAssembler& masm, Gp object, const Class& klass) {
  masm.mov(qword_ptr(object), address_of(&klass));
}

// Turns a size in bytes, rounded down to words, into its size class.
void classify(MacroAssembler& masm, Gp bytes, gc::Contents contents) {
  masm.shr(bytes.r32(), kReferenceShift);
  masm.movzx(bytes.r32(), table_entry(paths().size_classes(contents), bytes));
}

}  // namespace

FixedAllocation::FixedAllocation(MacroAssembler& masm, const Class& klass, int32_t length_if_array)
    : klass_(&klass), length_(length_if_array), advance_(masm.newLabel()) {
  const size_t bytes = klass.is_array() ? array_size(klass, length_) : klass.instance_size;
  if (bytes > paths().largest_cell) return;
  const size_t size_class = paths().size_class(bytes, gc::contents_of(klass));
  cursor_ = qword_ptr(kThread, kCells + static_cast<int32_t>(size_class * sizeof(Mutator::Cursor)));
  cell_size_ = paths().cell_sizes[size_class];
}

// Reading the gap here would make each allocation wait for a load that waits for the allocation before it.
void FixedAllocation::fast_path(MacroAssembler& masm, Gp result, Label slow) const {
  if (cell_size_ == 0) {
    masm.jmp(slow);
    return;
  }
  masm.mov(result, cursor_);
  masm.cmp(result, end_of(cursor_));
  masm.jae(slow);
  masm.lea(kScratch, ptr(result, cell_size_));
  masm.bind(advance_);
  masm.mov(cursor_, kScratch);
  set_header(masm, result, *klass_);
  if (klass_->is_array()) masm.mov(dword_ptr(result, Array::kLengthOffset), length_);
}

void FixedAllocation::slow_path(MacroAssembler& masm, Gp result) const {
  if (cell_size_ == 0) return;
  const Label used_up = masm.newLabel();
  masm.short_().je(used_up);
  masm.movsxd(kScratch, KILN_MEMBER(result, gc::FreeCell, gap));
  masm.lea(kScratch, ptr(result, kScratch, 0, cell_size_));
  masm.jmp(advance_);
  masm.bind(used_up);
}

void allocate_instance(MacroAssembler& masm, Gp result, Gp klass, Gp temp, Label slow) {
  masm.mov(temp.r32(), KILN_MEMBER(klass, Class, instance_size));
  masm.cmp(temp.r32(), paths().largest_cell);
  masm.ja(slow);
  classify(masm, temp, gc::Contents::References);
  take_cell(masm, result, temp, slow);
  masm.mov(qword_ptr(result), klass);
}

void allocate_array(MacroAssembler& masm, Gp result, const Class& array_class, Gp length, Gp temp, Label slow) {
  masm.cmp(length.r32(), (paths().largest_cell - Array::kElementsOffset) >> array_class.element_shift);
  masm.ja(slow);
  masm.lea(temp.r32(), ptr(Array::kElementsOffset + kObjectAlignment - 1, length, array_class.element_shift));
  classify(masm, temp, gc::contents_of(array_class));
  take_cell(masm, result, temp, slow);
  set_header(masm, result, array_class);
  masm.mov(dword_ptr(result, Array::kLengthOffset), length.r32());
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
  masm.mov(qword_ptr(result), array_class);
  masm.mov(dword_ptr(result, Array::kLengthOffset), length.r32());
}

}  // namespace kiln::x64
