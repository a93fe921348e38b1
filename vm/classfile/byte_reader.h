#pragma once

#include <cstdint>

#include "classfile/class_file.h"

namespace kiln::classfile {

// Reads big-endian numbers from bytes that may end too soon. Past the end it yields zeros and remembers the overrun,
// so a caller can read a whole structure and ask once.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) : rest_(bytes) {}

  uint8_t u1() { return static_cast<uint8_t>(number(1)); }
  uint16_t u2() { return static_cast<uint16_t>(number(2)); }
  uint32_t u4() { return number(4); }
  PoolIndex pool_index() { return PoolIndex{u2()}; }

  Bytes take(size_t count) {
    if (!has(count)) return {};
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  // The length of a table whose entries take at least `entry_size` bytes each; 0 if they cannot all be there.
  size_t count(size_t entry_size) {
    const size_t entries = u2();
    return has(entries * entry_size) ? entries : 0;
  }

  Bytes rest() const { return rest_; }
  bool overran() const { return overran_; }

 private:
  bool has(size_t count) {
    if (count <= rest_.size()) [[likely]] {
      return true;
    }
    overran_ = true;
    rest_ = rest_.last(0);
    return false;
  }

  uint32_t number(size_t size) {
    uint32_t value = 0;
    if (!has(size)) return value;
    for (size_t index = 0; index < size; ++index) value = value << 8 | rest_[index];
    rest_ = rest_.subspan(size);
    return value;
  }

  Bytes rest_;
  bool overran_ = false;
};

}  // namespace kiln::classfile
