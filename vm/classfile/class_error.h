// Why a class is refused. Verification has four stages (JVMS 4.8 to 4.10, and 5.4):
//
//   1. format      the bytes are a class file                             classfile/parser.h
//   2. metadata    the class fits its superclass and interfaces           runtime/loading
//   3. bytecode    every instruction gets the types that it needs         classfile/verifier.h
//   4. references  each name, when first used, leads to a fitting target  runtime/loading/resolution.h
#pragma once

#include <string>

#include "base/result.h"

namespace kiln::classfile {

struct ClassError {
  enum class Kind {
    ClassFormat,
    UnsupportedClassVersion,
    NoClassDefFound,
    Verify,
    Pending,  // the Hierarchy failed to load a class, and its exception waits on the thread
  };

  Kind kind;
  std::string message;
};

template <typename T>
using Checked = Result<T, ClassError>;

}  // namespace kiln::classfile
