// Allocation in generated code: one emitter for both tiers and every collector.
// Each may change the flags and kScratch. All register operands differ from each other.
#pragma once

#include "x64/macro_assembler.h"

namespace kiln::x64 {

// These leave a zeroed object with its header in `result`, or jump to `slow` with their inputs intact; there, call
// new_instance() or new_array(). The class is initialised and concrete.
void allocate_instance(MacroAssembler& masm, Gp result, Gp klass, Gp temp, Label slow);
// `length` is an int; a negative one goes to `slow`.
void allocate_array(MacroAssembler& masm, Gp result, const Class& array_class, Gp length, Gp temp, Label slow);
void allocate_array(MacroAssembler& masm, Gp result, Gp array_class, Gp length, Gp temp, Label slow);

// The same for an object whose size is known. The fast path only bumps a pointer. The caller begins its code at `slow`
// with slow_path(), which takes a cell from between survivors and jumps back, or falls through if there is none.
class FixedAllocation {
 public:
  FixedAllocation(MacroAssembler& masm, const Class& klass, int32_t length_if_array = 0);

  void fast_path(MacroAssembler& masm, Gp result, Label slow) const;
  void slow_path(MacroAssembler& masm, Gp result) const;

 private:
  const Class* klass_;
  int32_t length_;
  Mem cursor_;
  int32_t cell_size_ = 0;  // 0 if no cell is large enough
  Label advance_;
};

}  // namespace kiln::x64
