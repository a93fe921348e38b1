// Reads the attributes at the end of a class file (JVMS 4.7), which tell how the class relates to others.
#pragma once

#include "classfile/format/class_reader.h"

namespace kiln::classfile {

void read_class_attributes(ClassReader& reader);

}  // namespace kiln::classfile
