#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "model/class.h"

namespace kiln::gc {

enum class Contents : uint8_t { References, Primitives };

inline Contents contents_of(const Class& klass) {
  return klass.instance_kind == InstanceKind::PrimitiveArray ? Contents::Primitives : Contents::References;
}

// What inline allocation and the write barrier need to know. The tables lie in the executable.
struct FastPaths {
  const uint8_t* size_classes(Contents contents) const {
    return contents == Contents::References ? reference_classes : primitive_classes;
  }
  size_t size_class(size_t bytes, Contents contents) const { return size_classes(contents)[bytes / kObjectAlignment]; }

  size_t largest_cell = 0;                     // larger objects are not allocated inline
  const uint8_t* reference_classes = nullptr;  // size classes, by an object's size in words
  const uint8_t* primitive_classes = nullptr;  // the same, for arrays of primitives
  const uint16_t* cell_sizes = nullptr;        // by size class
  bool has_barrier = false;
};

// Makes one of the tables of FastPaths: for each size, the first class from `size_class` on whose cells are big enough.
template <size_t kLargest>
constexpr auto size_classes_by_words(std::span<const uint16_t> cell_sizes, uint8_t size_class) {
  std::array<uint8_t, kLargest / kObjectAlignment + 1> classes{};
  for (size_t words = 0; words < classes.size(); ++words) {
    if (words * kObjectAlignment > cell_sizes[size_class]) ++size_class;
    classes[words] = size_class;
  }
  return classes;
}

}  // namespace kiln::gc
