// Reads the constant pool (JVMS 4.4) in three passes: the entries, the links between them, and their spelling.
#pragma once

#include "classfile/format/class_reader.h"

namespace kiln::classfile {

void read_constant_pool(ClassReader& reader);

// These two checks must wait for what follows the pool: the class's modifiers, and its BootstrapMethods attribute.
void refuse_module_entries(ClassReader& reader);
void check_bootstrap_indices(ClassReader& reader);

}  // namespace kiln::classfile
