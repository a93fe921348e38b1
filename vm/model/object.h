// Java objects. They are aligned to 8 bytes and never move, so C++ holds plain pointers to them.
//
//   instance   | class 4 | lock 2 | recursions 1 | colour 1 | fields ...
//   array      | class 4 | lock 2 | recursions 1 | colour 1 | length 4 | unused 4 | elements ...
//
// A reference in an object, an array or a static field is 32 bits: the address divided by 8. In a frame or a register
// it is the full address. Only gc::store_reference() writes the first kind, as the collector must hear of each store.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/address_space.h"

namespace kiln {

struct Class;
struct Object;

inline constexpr int kReferenceShift = 3;
inline constexpr size_t kObjectAlignment = 1 << kReferenceShift;

enum class Compressed : uint32_t { Null = 0 };

inline Compressed compress(const Object* object) {
  return static_cast<Compressed>(address_of(object) >> kReferenceShift);
}
inline Object* expand(Compressed reference) {
  return pointer_to<Object>(static_cast<uintptr_t>(reference) << kReferenceShift);
}

struct Object {
  Class& klass() const { return *pointer_to<Class>(class_address); }

  template <typename T>
  T& field(ptrdiff_t offset) {
    return *pointer_to<T>(address_of(this) + offset);
  }
  Object* reference(ptrdiff_t offset) { return expand(field<Compressed>(offset)); }

  // The address never changes, so it can be the hash. The multiplication spreads neighbours over 31 bits.
  static constexpr uint32_t kHashFactor = 0x9e3779b1;
  int32_t identity_hash() const {
    return static_cast<int32_t>(static_cast<uint32_t>(compress(this)) * kHashFactor >> 1);
  }

  uint32_t class_address;
  uint16_t lock;       // runtime/threads/monitor.h
  uint8_t recursions;  // the same
  uint8_t colour;      // the collector's; 0 in a new object
};
static_assert(sizeof(Object) == 8);

struct Array : Object {
  static constexpr int kLengthOffset = 8;
  static constexpr int kElementsOffset = 16;  // as on HotSpot, where programs can see it through aligned byte views

  static constexpr size_t size_for(size_t length, size_t element_size) {
    return align_up(kElementsOffset + length * element_size, kObjectAlignment);
  }

  template <typename T>
  std::span<T> elements() {
    return {&field<T>(kElementsOffset), static_cast<size_t>(length)};
  }
  Object* reference_at(size_t index) { return expand(elements<Compressed>()[index]); }

  int32_t length;
};
static_assert(offsetof(Array, length) == Array::kLengthOffset);

// One local, operand or argument: any Java value as raw bits. Above a value of 32 bits or less, the upper half is
// undefined. A long or double takes two slots in a frame, and stands in the second.
using Slot = uint64_t;

template <typename T>
Slot to_slot(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return address_of(value);
  } else if constexpr (std::is_null_pointer_v<T>) {
    return 0;
  } else if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<uint32_t>(value);
  } else if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<uint64_t>(value);
  } else {
    return static_cast<Slot>(value);
  }
}

template <typename T>
T from_slot(Slot slot) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(slot);
  } else if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<float>(static_cast<uint32_t>(slot));
  } else if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<double>(slot);
  } else if constexpr (std::is_same_v<T, bool>) {
    return static_cast<uint8_t>(slot) != 0;
  } else {
    return static_cast<T>(slot);
  }
}

}  // namespace kiln
