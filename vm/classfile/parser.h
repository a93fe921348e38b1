// Stage 1 of verification, format: turns any bytes into a ClassFile or an error.
#pragma once

#include <string_view>

#include "base/arena.h"
#include "classfile/class_error.h"
#include "classfile/class_file.h"

namespace kiln::classfile {

struct ParseOptions {
  std::string_view expected_name;  // for messages, until the file has given its own; may be empty
  bool trusted = false;            // skip the checks that only a faulty compiler can fail, as for the JDK's classes
  bool preview_enabled = false;
};

// The result lives in `arena` and does not refer to `bytes`.
Checked<const ClassFile*> parse(Bytes bytes, Arena& arena, const ParseOptions& options);

// Whether a RuntimeVisibleAnnotations attribute holds an annotation whose type has this descriptor.
bool has_annotation(const ConstantPool& pool, Bytes annotations, std::string_view descriptor);

}  // namespace kiln::classfile
