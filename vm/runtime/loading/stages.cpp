#include "runtime/loading/stages.h"

#include "runtime/errors.h"

namespace kiln {

Thrown raise_class_error(Thread& thread, const classfile::ClassError& error) {
  using Kind = classfile::ClassError::Kind;
  switch (error.kind) {
    case Kind::ClassFormat:
      return raise(thread, Error::ClassFormatError, error.message);
    case Kind::UnsupportedClassVersion:
      return raise(thread, Error::UnsupportedClassVersionError, error.message);
    case Kind::NoClassDefFound:
      return raise(thread, Error::NoClassDefFoundError, error.message);
    case Kind::Verify:
      return raise(thread, Error::VerifyError, error.message);
    case Kind::Pending:
      break;
  }
  return {};
}

Thrown fail_stage(Thread& thread, Stage stage, Symbol class_name, PoolIndex entry) {
  emit([&] { return StageFailed{stage, class_name, entry, *thread.pending_exception}; });
  return {};
}

}  // namespace kiln
