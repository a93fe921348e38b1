// Reads a Code attribute (JVMS 4.7.3) and the tables in it. The instructions and the StackMapTable are left to stage 3.
#pragma once

#include "classfile/format/class_reader.h"

namespace kiln::classfile {

const Code* read_code(ClassReader& reader);

}  // namespace kiln::classfile
