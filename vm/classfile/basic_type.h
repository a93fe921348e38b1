#pragma once

#include <cstdint>

namespace kiln {

// The types that the VM tells apart. Each value is the type's letter in a descriptor (JVMS 4.3.2).
enum class BasicType : char {
  Boolean = 'Z',
  Byte = 'B',
  Char = 'C',
  Short = 'S',
  Int = 'I',
  Long = 'J',
  Float = 'F',
  Double = 'D',
  Reference = 'L',
  Void = 'V',
};

// The type of a valid field descriptor, from its first letter.
constexpr BasicType basic_type_of(char letter) {
  return letter == '[' ? BasicType::Reference : static_cast<BasicType>(letter);
}

// Slots that a value takes among the locals or on the operand stack.
constexpr int slot_count(BasicType type) {
  if (type == BasicType::Void) return 0;
  return type == BasicType::Long || type == BasicType::Double ? 2 : 1;
}

// Bytes that a value takes in an object or array.
constexpr int byte_size(BasicType type) {
  if (type == BasicType::Boolean || type == BasicType::Byte) return 1;
  if (type == BasicType::Char || type == BasicType::Short) return 2;
  return 4 * slot_count(type);
}

// The element type that the operand of newarray, from 4 to 11, stands for.
constexpr BasicType newarray_type(uint8_t operand) { return static_cast<BasicType>("ZCFDBSIJ"[operand - 4]); }

}  // namespace kiln
