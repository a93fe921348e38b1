// Reads the fields (JVMS 4.5) and the methods (4.6) of a class.
#pragma once

#include "classfile/format/class_reader.h"

namespace kiln::classfile {

void read_members(ClassReader& reader);

}  // namespace kiln::classfile
