// Unsafe's reads and writes. A place is an object and an offset from it, or null and an address.
// Every access is atomic if it is aligned, so on x86-64 `volatile` adds only a fence after a store.
#include <cstdlib>
#include <cstring>

#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

using Unsafe = Object*;

template <typename T>
constexpr bool kIsReference = std::is_same_v<T, Object*>;

// How a T lies in memory.
template <typename T>
using Stored = std::conditional_t<kIsReference<T>, Compressed, std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>>;

template <typename T>
Stored<T>* place(Object* base, int64_t offset) {
  return pointer_to<Stored<T>>(address_of(base) + offset);
}

template <typename T>
Stored<T> stored(T value) {
  if constexpr (kIsReference<T>) {
    return compress(value);
  } else {
    return value;
  }
}

template <typename T>
T loaded(Stored<T> value) {
  if constexpr (kIsReference<T>) {
    return expand(value);
  } else {
    return static_cast<T>(value);
  }
}

template <typename T>
void after_store(Object* base, int64_t offset) {
  if constexpr (kIsReference<T>) gc::record_stores(*base, {place<T>(base, offset), 1});
}

void full_fence() { std::atomic_thread_fence(std::memory_order_seq_cst); }

// Off the heap, a plain access may have any address.
template <typename T>
struct [[gnu::packed]] Unaligned {
  volatile Stored<T> value;
};

template <typename T>
T get(Unsafe /*unsafe*/, Object* base, int64_t offset) {
  return loaded<T>(pointer_to<Unaligned<T>>(address_of(base) + offset)->value);
}

template <typename T>
void put(Unsafe /*unsafe*/, Object* base, int64_t offset, T value) {
  pointer_to<Unaligned<T>>(address_of(base) + offset)->value = stored(value);
  after_store<T>(base, offset);
}

template <typename T>
void put_volatile(Unsafe unsafe, Object* base, int64_t offset, T value) {
  put(unsafe, base, offset, value);
  full_fence();
}

template <typename T>
T compare_and_exchange(Unsafe /*unsafe*/, Object* base, int64_t offset, T expected, T value) {
  Stored<T> seen = stored(expected);
  if (std::atomic_ref(*place<T>(base, offset)).compare_exchange_strong(seen, stored(value)))
    after_store<T>(base, offset);
  return loaded<T>(seen);
}

template <typename T>
bool compare_and_set(Unsafe unsafe, Object* base, int64_t offset, T expected, T value) {
  return compare_and_exchange(unsafe, base, offset, expected, value) == expected;
}

Object* object_at(Unsafe /*unsafe*/, Object** address) { return *address; }

void* allocate_memory(Unsafe /*unsafe*/, size_t bytes) { return std::malloc(bytes); }
void* reallocate_memory(Unsafe /*unsafe*/, void* memory, size_t bytes) { return std::realloc(memory, bytes); }
void free_memory(Unsafe /*unsafe*/, void* memory) { std::free(memory); }

void set_memory(Unsafe /*unsafe*/, Object* base, int64_t offset, size_t bytes, int8_t value) {
  std::memset(place<char>(base, offset), value, bytes);
}

void copy_memory(Unsafe /*unsafe*/, Object* from, int64_t from_offset, Object* to, int64_t to_offset, size_t bytes) {
  std::memmove(place<char>(to, to_offset), place<char>(from, from_offset), bytes);
}

// `Number` need not be aligned.
template <typename Number>
void swap_each(std::span<char> bytes) {
  for (size_t done = 0; done < bytes.size(); done += sizeof(Number)) {
    Number number;
    std::memcpy(&number, &bytes[done], sizeof number);
    number = static_cast<Number>(__builtin_bswap64(number) >> (64 - 8 * sizeof number));
    std::memcpy(&bytes[done], &number, sizeof number);
  }
}

void copy_and_swap(Unsafe unsafe, Object* from, int64_t from_offset, Object* to, int64_t to_offset, size_t bytes,
                   size_t element_size) {
  copy_memory(unsafe, from, from_offset, to, to_offset, bytes);
  const auto swap = element_size == 2   ? swap_each<uint16_t>
                    : element_size == 4 ? swap_each<uint32_t>
                                        : swap_each<uint64_t>;
  swap({place<char>(to, to_offset), bytes});
}

#define KILN_ACCESSORS(Type, T)                                                                        \
  builtin<get<T>>("get" #Type), builtin<get<T>>("get" #Type "Volatile"), builtin<put<T>>("put" #Type), \
      builtin<put_volatile<T>>("put" #Type "Volatile")
#define KILN_ATOMICS(Type, T) \
  builtin<compare_and_set<T>>("compareAndSet" #Type), builtin<compare_and_exchange<T>>("compareAndExchange" #Type)

constexpr Builtin kBuiltins[] = {
    KILN_ACCESSORS(Reference, Object*),
    KILN_ACCESSORS(Boolean, bool),
    KILN_ACCESSORS(Byte, int8_t),
    KILN_ACCESSORS(Char, uint16_t),
    KILN_ACCESSORS(Short, int16_t),
    KILN_ACCESSORS(Int, int32_t),
    KILN_ACCESSORS(Long, int64_t),
    KILN_ACCESSORS(Float, float),
    KILN_ACCESSORS(Double, double),
    KILN_ATOMICS(Reference, Object*),
    KILN_ATOMICS(Int, int32_t),
    KILN_ATOMICS(Long, int64_t),
    builtin<do_nothing>("loadFence"),
    builtin<do_nothing>("storeFence"),
    builtin<full_fence>("fullFence"),
    builtin<object_at>("getUncompressedObject"),
    builtin<allocate_memory>("allocateMemory0"),
    builtin<reallocate_memory>("reallocateMemory0"),
    builtin<free_memory>("freeMemory0"),
    builtin<set_memory>("setMemory0"),
    builtin<copy_memory>("copyMemory0"),
    builtin<copy_and_swap>("copySwapMemory0"),
};
const BuiltinTable kTable("jdk/internal/misc/Unsafe", kBuiltins);

}  // namespace
}  // namespace kiln::jdk
