// Numbers that the class-file format fixes.
#pragma once

#include <cstdint>

namespace kiln::classfile {

inline constexpr uint32_t kMagic = 0xcafebabe;        // JVMS 4.1
inline constexpr uint16_t kMaxArrayDimensions = 255;  // JVMS 4.3.2
inline constexpr uint16_t kMaxArgumentSlots = 255;    // with the receiver (JVMS 4.3.3)

}  // namespace kiln::classfile
