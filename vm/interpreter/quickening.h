// Quickening: linking an instruction once, and rewriting it to a form that relies on the result.
//
// Threads run the quick code while it changes. That is safe because the operand is written before the opcode, an
// instruction that is not yet quick reads only the original bytecode, and racing threads write the same bytes.
#pragma once

#include <array>

#include "base/result.h"
#include "classfile/basic_type.h"
#include "classfile/bytecodes.h"
#include "model/object.h"

namespace kiln {
class Thread;
struct Method;
}  // namespace kiln

namespace kiln::interpreter {

// Fields of the same width and signedness share their forms. Reading a boolean is reading a byte, and so on.
inline constexpr std::array kLoadedTypes{BasicType::Byte, BasicType::Char, BasicType::Short,
                                         BasicType::Int,  BasicType::Long, BasicType::Reference};
inline constexpr std::array kStoredTypes{BasicType::Boolean, BasicType::Byte, BasicType::Short,
                                         BasicType::Int,     BasicType::Long, BasicType::Reference};

// Opcodes that class files do not use. Each of the first five begins a run of forms, one for each of the types above.
enum class Quick : uint8_t {
  get_field = kOpcodes.size(),  // the operand is the field's offset
  put_field = get_field + kLoadedTypes.size(),
  put_volatile_field = put_field + kStoredTypes.size(),
  get_static = put_volatile_field + kStoredTypes.size(),
  put_static = get_static + kLoadedTypes.size(),
  ldc = put_static + kStoredTypes.size(),  // the value is in the resolved entry
  ldc_w,
  ldc2_w,
  ldc_class,
  ldc_w_class,
  new_initialized,
  invoke_static,
  invoke_with_appendix,
  invoke_direct,
  invoke_virtual,
  invoke_interface,
  skip_padding,  // the two nops after invokeinterface and invokedynamic, in one step
};

constexpr Quick operator+(Quick first, size_t index) { return static_cast<Quick>(static_cast<size_t>(first) + index); }

// Runtime calls for the current instruction of the interpreted frame that makes them.
//
// The first two return the form in which to run it this time. It is not rewritten while its class is being initialised,
// since other threads must wait there. Nor is it if a field's offset is too large for the operand: then the result also
// holds the offset, above the opcode's byte.
Result<uint64_t> link_field(Thread& thread);
Result<Quick> link_invoke(Thread& thread);
Result<Slot> load_constant(Thread& thread);
Result<Object*> make_instance(Thread& thread);

// Undoes the rewriting of instructions whose classes are no longer initialised: the start-up image resets some.
void restore_initialization_checks(Method& method);

}  // namespace kiln::interpreter
