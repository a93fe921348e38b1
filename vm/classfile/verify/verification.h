// What the parts of stage 3 share while they work on one class: where they are, what they have spent, and the fault.
//
// A refusal travels up as Thrown, while its reason waits here as an exception would wait on the thread. A Thrown
// that leaves no reason here came from the Hierarchy.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/arena.h"
#include "base/text.h"
#include "classfile/instruction.h"
#include "classfile/verifier.h"
#include "classfile/verify/type.h"

namespace kiln::classfile {

struct Signature {
  std::vector<Type> parameters;  // one per value, not per slot
  std::optional<Type> result;    // of a method; or the type of a field
};

class Verification {
 public:
  enum class Approach { Checking, Inference };

  Verification(const ClassFile& file, Hierarchy& hierarchy);

  bool infers() const { return approach == Approach::Inference; }
  const Code& code() const { return *method->code; }
  Instruction instruction_at(Bci bci) const { return {code().bytecode, bci}; }
  Type class_at(PoolIndex index) { return class_named(pool.text(index)); }
  Type caught_by(const Handler& handler) {
    return handler.catch_type == PoolIndex::None ? throwable : class_at(handler.catch_type);
  }
  const Signature& signature(Symbol descriptor);

  void begin_method(const MethodInfo& next);
  Frame entry_frame();

  // Account for steps of work, and for slots of frames that are kept until the method is done.
  Result<void> spend(size_t steps) { return (work_ += steps) <= kMaxVerifierSteps ? Result<void>() : exceed_work(); }
  Result<void> keep(size_t slots);

  // Each records a VerifyError, with the place and the actual frame.
  Thrown refuse(const auto&... reason) { return record(ClassError::Kind::Verify, concat(reason...), ""); }
  Thrown refuse_frame(std::string_view reason, FrameView expected);
  Thrown refuse_local(size_t index, std::string_view expected);
  Thrown refuse_operand(size_t index, std::string_view expected, std::string_view reason = "Bad type on operand stack");
  Thrown refuse_format(const auto&... reason) { return record(ClassError::Kind::ClassFormat, concat(reason...), ""); }

  const ClassFile& file;
  const ConstantPool& pool;
  Hierarchy& hierarchy;
  const Type this_class, object, throwable;
  Approach approach = Approach::Checking;

  const MethodInfo* method = nullptr;
  std::optional<Instruction> instruction;  // for messages
  const Frame* frame = nullptr;            // likewise

  std::optional<ClassError> error;
  bool error_is_final = false;  // type inference gets no second try

 private:
  Type class_named(Symbol name) {
    return name.view().starts_with('[') ? *signature(name).result : Type::of_class(name);
  }
  Thrown record(ClassError::Kind kind, std::string_view reason, std::string_view expected_frame);
  Result<void> exceed_work();

  Arena names_;  // holds the class names that are cut out of descriptors
  std::unordered_map<Symbol, Signature> signatures_;
  size_t work_ = 0;
  size_t kept_ = 0;
};

}  // namespace kiln::classfile
