#include "c1/intrinsics/array_routines.h"

#include <algorithm>
#include <cstring>

#include "gc/barrier.h"
#include "model/class.h"

namespace kiln::c1::routines {

namespace {

template <typename T = uint8_t>
T* first_of(Array* array) {
  return array->elements<T>().data();
}

bool lies_in(int64_t capacity, int32_t from, int32_t length) {
  return (from | length) >= 0 && int64_t{from} + length <= capacity;
}

bool has_bytes(const Array* array, int32_t from, int32_t length) {
  return array != nullptr && lies_in(array->length, from, length);
}

bool has_characters(const Array* array, int32_t from, int32_t length) {
  return array != nullptr && lies_in((int64_t{array->length} << array->klass().element_shift) / 2, from, length);
}

template <typename Word>
void copy_ends(uint8_t* to, const uint8_t* from, size_t size) {
  Word head;
  Word tail;
  std::memcpy(&head, from, sizeof(Word));
  std::memcpy(&tail, from + size - sizeof(Word), sizeof(Word));
  std::memcpy(to, &head, sizeof(Word));
  std::memcpy(to + size - sizeof(Word), &tail, sizeof(Word));
}

// Most copies are of a few characters, for which a call into the C library costs more than the copy.
void copy_bytes(uint8_t* to, const uint8_t* from, size_t size) {
  if (size > 2 * sizeof(uint64_t)) return static_cast<void>(std::memmove(to, from, size));
  if (size >= sizeof(uint64_t)) return copy_ends<uint64_t>(to, from, size);
  if (size >= sizeof(uint32_t)) return copy_ends<uint32_t>(to, from, size);
  if (size >= sizeof(uint16_t)) return copy_ends<uint16_t>(to, from, size);
  if (size == 1) *to = *from;
}

// It stores nothing if an element is wrong. The copy tests again, so that another thread cannot slip one in.
[[gnu::noinline]] int32_t copy_tested(Array& from, int32_t from_index, Array& to, int32_t to_index, int32_t length) {
  const Class* fitting = to.klass().component;
  const auto fits = [&](Compressed element) {
    if (element == Compressed::Null || &expand(element)->klass() == fitting) return true;
    if (!is_instance(expand(element), *to.klass().component)) return false;
    fitting = &expand(element)->klass();
    return true;
  };
  const std::span<Compressed> elements = from.elements<Compressed>().subspan(from_index, length);
  if (!std::ranges::all_of(elements, fits)) return kRefused;
  const std::span<Compressed> slots = to.elements<Compressed>().subspan(to_index, length);
  size_t count = 0;
  for (const volatile Compressed& slot : elements) {
    const Compressed element = slot;
    if (!fits(element)) break;
    std::atomic_ref(slots[count++]).store(element, std::memory_order_relaxed);
  }
  gc::record_stores(to, slots);
  return count == slots.size() ? 0 : kRefused;
}

[[gnu::noinline]] int32_t copy_references(Array& from, int32_t from_index, Array& to, int32_t to_index,
                                          int32_t length) {
  if (to.klass().instance_kind != InstanceKind::ReferenceArray || !has_bytes(&from, from_index, length) ||
      !has_bytes(&to, to_index, length))
    return kRefused;
  if (&from.klass() != &to.klass() && !from.klass().is_subtype_of(to.klass()))
    return copy_tested(from, from_index, to, to_index, length);
  gc::copy_references(to, to.elements<Compressed>().subspan(to_index, length),
                      first_of<Compressed>(&from) + from_index);
  return 0;
}

}  // namespace

int32_t copy_array(Array* from, int32_t from_index, Array* to, int32_t to_index, int32_t length) {
  if (from == nullptr || to == nullptr) return kRefused;
  const Class& klass = from->klass();
  if (klass.instance_kind == InstanceKind::ReferenceArray)
    return copy_references(*from, from_index, *to, to_index, length);
  if (klass.instance_kind != InstanceKind::PrimitiveArray || &to->klass() != &klass ||
      !has_bytes(from, from_index, length) || !has_bytes(to, to_index, length)) {
    return kRefused;
  }
  const auto bytes = [&](int32_t elements) { return static_cast<size_t>(elements) << klass.element_shift; };
  copy_bytes(first_of(to) + bytes(to_index), first_of(from) + bytes(from_index), bytes(length));
  return 0;
}

int32_t find_mismatch(Object* first, int64_t first_offset, Object* second, int64_t second_offset, int32_t length,
                      int32_t shift) {
  const auto* left = pointer_to<const uint8_t>(address_of(first) + first_offset);
  const auto* right = pointer_to<const uint8_t>(address_of(second) + second_offset);
  const size_t size = static_cast<size_t>(std::max(length, 0)) << shift;
  size_t index = 0;
  for (const size_t chunk : {512, 64}) {  // memcmp() is quick, but does not say where
    while (index + chunk <= size && std::memcmp(left + index, right + index, chunk) == 0) index += chunk;
  }
  while (index + sizeof(uint64_t) <= size && std::memcmp(left + index, right + index, sizeof(uint64_t)) == 0)
    index += sizeof(uint64_t);
  while (index < size && left[index] == right[index]) ++index;
  return index == size ? -1 : static_cast<int32_t>(index >> shift);
}

int32_t index_of_character(Array* characters, int32_t wanted, int32_t from, int32_t end) {
  if (from >= end) return -1;
  if (!has_characters(characters, from, end - from)) return kRefused;
  const char16_t* text = first_of<char16_t>(characters);
  using Eight [[gnu::vector_size(16), gnu::aligned(2)]] = uint16_t;
  const auto matches = [&](int32_t offset) {
    return *reinterpret_cast<const Eight*>(text + from + offset) == static_cast<uint16_t>(wanted);
  };
  const auto is_empty = [](auto lanes) { return std::bit_cast<__uint128_t>(lanes) == 0; };
  while (end - from >= 32 && is_empty(matches(0) | matches(8) | matches(16) | matches(24))) from += 32;
  while (end - from >= 8 && is_empty(matches(0))) from += 8;
  while (from < end && text[from] != wanted) ++from;
  return from < end ? from : -1;
}

int32_t index_of_byte(Array* bytes, int32_t wanted, int32_t from, int32_t end) {
  if (from >= end) return -1;
  if (!has_bytes(bytes, from, end - from)) return kRefused;
  const void* found = std::memchr(first_of(bytes) + from, wanted, end - from);
  return found == nullptr ? -1 : static_cast<int32_t>(static_cast<const uint8_t*>(found) - first_of(bytes));
}

int32_t index_of_bytes(Array* bytes, int32_t end, Array* wanted, int32_t wanted_length, int32_t from) {
  if (!has_bytes(bytes, 0, end) || !has_bytes(wanted, 0, wanted_length) || wanted_length == 0 || from < 0)
    return kRefused;
  const std::string_view text(first_of<char>(bytes), end);
  return static_cast<int32_t>(text.find(std::string_view(first_of<char>(wanted), wanted_length), from));
}

[[gnu::optimize("O3")]] int32_t has_negatives(Array* bytes, int32_t from, int32_t length) {
  if (!has_bytes(bytes, from, length)) return kRefused;
  uint8_t all = 0;
  for (const uint8_t byte : std::span(first_of(bytes) + from, length)) all |= byte;
  return all >> 7;
}

[[gnu::optimize("O3")]] int32_t inflate(Array* bytes, int32_t from, Array* characters, int32_t to, int32_t length) {
  if (!has_bytes(bytes, from, length) || !has_characters(characters, to, length)) return kRefused;
  const uint8_t* source = first_of(bytes) + from;
  char16_t* target = first_of<char16_t>(characters) + to;
  for (int32_t index = 0; index < length; ++index) target[index] = source[index];
  return 0;
}

// Gives the length, or 0 if a character does not fit in a byte.
[[gnu::optimize("O3")]] int32_t compress(Array* characters, int32_t from, Array* bytes, int32_t to, int32_t length) {
  if (!has_characters(characters, from, length) || !has_bytes(bytes, to, length)) return kRefused;
  const char16_t* source = first_of<char16_t>(characters) + from;
  uint8_t* target = first_of(bytes) + to;
  char16_t all = 0;
  for (int32_t index = 0; index < length; ++index) {
    all |= source[index];
    target[index] = static_cast<uint8_t>(source[index]);
  }
  return all > UINT8_MAX ? 0 : length;
}

}  // namespace kiln::c1::routines
