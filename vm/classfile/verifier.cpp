// Chooses how a class is verified. The parts are in verify/; a good order to read them in is
// type.h, structure.h, step.h, type_checking.h, type_inference.h.
#include "classfile/verifier.h"

#include "classfile/verify/type_checking.h"
#include "classfile/verify/type_inference.h"
#include "classfile/version.h"

namespace kiln::classfile {
namespace {

Result<void> verify_methods(Verification& verification, Verification::Approach approach) {
  verification.approach = approach;
  verification.error.reset();
  for (const MethodInfo& method : verification.file.methods) {
    if (method.code == nullptr) continue;
    verification.begin_method(method);
    const Layout layout = KILN_TRY(Layout::of(verification));
    KILN_TRY(verification.infers() ? infer_types(verification, layout) : check_types(verification, layout));
  }
  return {};
}

}  // namespace

Checked<void> verify_bytecode(const ClassFile& file, Hierarchy& hierarchy) {
  using enum Verification::Approach;
  Verification verification(file, hierarchy);
  if (verify_methods(verification, file.major_version >= kJava6 ? Checking : Inference).ok()) return {};
  // Tools of the time when stack maps were new often left them stale, so version 50 gets a second chance (JVMS 4.10).
  const bool falls_back = file.major_version == kJava6 && verification.error && !verification.error_is_final;
  if (falls_back && verify_methods(verification, Inference).ok()) return {};
  return verification.error.value_or(ClassError{ClassError::Kind::Pending});
}

}  // namespace kiln::classfile
