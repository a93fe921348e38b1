#include "classfile/class_file.h"

namespace kiln::classfile {

// The table is in no particular order. The line is that of the entry that starts closest before the instruction.
int Code::line_at(Bci bci) const {
  const LineNumber* closest = nullptr;
  for (const LineNumber& entry : lines) {
    if (entry.start == bci) return entry.line;
    if (entry.start < bci && (closest == nullptr || entry.start >= closest->start)) closest = &entry;
  }
  return closest == nullptr ? -1 : closest->line;
}

}  // namespace kiln::classfile
