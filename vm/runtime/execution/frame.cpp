#include "runtime/execution/frame.h"

#include "base/check.h"
#include "runtime/code/code_cache.h"
#include "runtime/execution/stubs.h"

namespace kiln {

KILN_SAVED Stubs stubs;

Frame::Frame(Slot* pointer, CodeAddress pc, Slot* callee, bool is_calling_runtime)
    : pointer_(pointer), callee_(callee), pc_(pc), is_calling_runtime_(is_calling_runtime) {
  if (kCodeArea.contains(pc) || pc == stubs.deoptimize_on_return) {
    kind_ = Kind::Compiled;
  } else if (stubs.interpreter.contains(pc)) {
    kind_ = Kind::Interpreted;
  } else {
    KILN_CHECK(pc == stubs.call_java_return);
    kind_ = Kind::Entry;
  }
}

Frame Frame::at_exit(Slot* pointer) {
  if (pointer == nullptr) return {nullptr, Kind::End};
  return {pointer, pointer[-1] == 0 ? Kind::Exit : Kind::Native};
}

Frame Frame::caller() const {
  if (kind_ == Kind::Entry) return at_exit(as<EntryFrame>().previous_exit_frame);
  return {pointer_to<Slot>(pointer_[0]), return_address(), pointer_, kind_ == Kind::Exit};
}

CodeAddress Frame::compiled_pc() const {
  return pc_ == stubs.deoptimize_on_return ? as<Diverted>().return_address : pc_;
}

CompiledMethod& Frame::code() const { return *code_cache().method_at(compiled_pc()); }

const Site& Frame::site() const { return code().site_at(compiled_pc()); }

Slot Frame::read(Location location) const {
  Slot value = 0;
  switch (location.kind) {
    case Location::Kind::Dead:
    case Location::Kind::Virtual:
      break;
    case Location::Kind::Register:
      KILN_CHECK(is_calling_runtime_);
      value = registers().registers[location.index];
      break;
    case Location::Kind::FloatRegister:
      KILN_CHECK(is_calling_runtime_);
      value = registers().float_registers[location.index];
      break;
    case Location::Kind::Stack:
      value = pointer_[location.index];
      break;
    case Location::Kind::Constant:
      value = code().constants[location.index];
      break;
  }
  return location.is_compressed ? to_slot(expand(from_slot<Compressed>(value))) : value;
}

bool Frame::will_deoptimize() const { return callee_[1] == stubs.deoptimize_on_return; }

void Frame::deoptimize_on_return() const {
  if (will_deoptimize()) return;
  as<Diverted>() = {static_cast<uint32_t>(pc_), is_calling_runtime_};
  callee_[1] = stubs.deoptimize_on_return;
}

}  // namespace kiln
