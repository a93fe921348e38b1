#include "classfile/verify/verification.h"

#include "classfile/descriptor.h"
#include "classfile/printer.h"

namespace kiln::classfile {
namespace {

std::string frame_text(std::string_view locals, std::string_view stack, bool this_uninitialized) {
  return concat("locals ", locals, ", stack ", stack, this_uninitialized ? ", no constructor called yet" : "");
}

std::string frame_text(FrameView frame) {
  return frame_text(to_text(frame.locals), to_text(frame.stack), frame.this_uninitialized);
}

}  // namespace

Verification::Verification(const ClassFile& file, Hierarchy& hierarchy)
    : file(file),
      pool(file.pool),
      hierarchy(hierarchy),
      this_class(Type::of_class(file.name())),
      object(Type::of_class(Symbol::intern("java/lang/Object"))),
      throwable(Type::of_class(Symbol::intern("java/lang/Throwable"))) {}

const Signature& Verification::signature(Symbol descriptor) {
  const auto [entry, is_new] = signatures_.try_emplace(descriptor);
  Signature& parsed = entry->second;
  if (!is_new) return parsed;
  std::string_view result = descriptor.view();
  if (result.starts_with('(')) {
    result = for_each_parameter(
        result, [&](std::string_view type) { parsed.parameters.push_back(Type::of_descriptor(type, names_)); });
  }
  if (result != "V") parsed.result = Type::of_descriptor(result, names_);
  return parsed;
}

void Verification::begin_method(const MethodInfo& next) {
  method = &next;
  instruction.reset();
  frame = nullptr;
  kept_ = 0;
}

Frame Verification::entry_frame() {
  Frame entry{.this_uninitialized = method->name == "<init>" && this_class != object};
  if (!method->access.is_static()) {
    entry.locals.push_back(entry.this_uninitialized ? Type{Type::Kind::UninitializedThis} : this_class);
  }
  for (const Type parameter : signature(method->descriptor).parameters) append_value(entry.locals, parameter);
  return entry;
}

Result<void> Verification::exceed_work() {
  error_is_final = true;
  return refuse("Class is too complex: verifying it takes more than ", kMaxVerifierSteps, " steps");
}

Result<void> Verification::keep(size_t slots) {
  if ((kept_ += slots) <= kMaxVerifierSlots) return spend(slots);
  error_is_final = true;
  return refuse("Method is too complex: its frames have more than ", kMaxVerifierSlots, " slots in all");
}

Thrown Verification::refuse_frame(std::string_view reason, FrameView expected) {
  return record(ClassError::Kind::Verify, reason, frame_text(expected));
}

Thrown Verification::refuse_local(size_t index, std::string_view expected) {
  std::vector<Type> locals = frame->locals;
  locals.resize(std::max(locals.size(), index + 1));
  return record(ClassError::Kind::Verify,
                concat("Bad local variable type: local ", index, " is ", to_text(locals[index]), ", not ", expected),
                frame_text(to_text(locals, index, expected), to_text(frame->stack), frame->this_uninitialized));
}

Thrown Verification::refuse_operand(size_t index, std::string_view expected, std::string_view reason) {
  return record(ClassError::Kind::Verify, concat(reason, ": ", to_text(frame->stack[index]), " is not ", expected),
                frame_text(to_text(frame->locals), to_text(frame->stack, index, expected), frame->this_uninitialized));
}

Thrown Verification::record(ClassError::Kind kind, std::string_view reason, std::string_view expected_frame) {
  std::string message = concat(reason, "\n  Stage:    3, bytecode (type ", infers() ? "inference" : "checking",
                               ")\n  Location: ", file.name(), '.', method->name, method->descriptor);
  if (instruction) message += concat(" @", instruction->bci(), ": ", to_text(pool, *instruction));
  if (!expected_frame.empty()) message += concat("\n  Expected: ", expected_frame);
  if (frame != nullptr) message += concat("\n  Actual:   ", frame_text(*frame));
  error = {kind, std::move(message)};
  return {};
}

}  // namespace kiln::classfile
