// Where fields lie. Each is aligned to its size, and a gap that alignment leaves is filled by the next field that fits,
// also by one of a subclass. So an instance wastes fewer than 8 bytes.
//
//   class A { byte b; long l; }           | header 8 | b 1 | free 7             | l 8 |
//   class B extends A { int i; char c; }  | header 8 | b 1 | free 1 | c 2 | i 4 | l 8 |
#pragma once

#include <array>
#include <cstdint>

namespace kiln {

struct Class;

// A buddy allocator in small: it takes 8 bytes at a time and halves them, so there is at most one gap of each size.
class FieldPacker {
 public:
  constexpr FieldPacker() = default;
  constexpr explicit FieldPacker(uint32_t start) : end_(start) {}

  uint32_t place(uint32_t size);  // the offset for a field of 1, 2, 4 or 8 bytes
  uint32_t end() const { return end_; }

 private:
  uint32_t end_ = 0;
  std::array<uint32_t, 3> gaps_{};  // offsets of the gaps of 1, 2 and 4 bytes; 0 where there is none
};

// Gives every field its offset, and the class its instance size and the memory for its static fields.
void lay_out_fields(Class& klass);

// Lists the references that the collector follows in an instance. The class's instance_kind must be final.
void list_reference_offsets(Class& klass);

}  // namespace kiln
