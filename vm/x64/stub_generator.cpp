#include "x64/stub_generator.h"

#include <algorithm>

#include "base/check.h"
#include "x64/write_barrier.h"

namespace kiln::x64 {

namespace {
KILN_SAVED CodeAddress next_address = kStubArea.begin;
}

CodeAddress next_stub_address() { return next_address; }

void commit_stubs(const MacroAssembler& masm) {
  KILN_CHECK(masm.here() <= kStubArea.end && !masm.code()->hasUnresolvedLinks());
  std::ranges::copy(masm.bytes(), pointer_to<uint8_t>(next_address));
  next_address = align_up(masm.here(), 64);
}

CodeAddress begin_stub(MacroAssembler& masm) {
  masm.align(asmjit::AlignMode::kCode, 16);
  return masm.here();
}

void generate_stubs() {
  MacroAssembler masm(next_stub_address());
  generate_stack_wipes(masm);
  generate_runtime_stubs(masm);
  generate_entry_stubs(masm);
  generate_handle_linkers(masm);
  generate_barrier_stub(masm);
  commit_stubs(masm);
}

}  // namespace kiln::x64
