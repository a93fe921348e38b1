// Where things live. Each area has a fixed address, so a booted VM can be saved and mapped back as it was.
//
//   4 MB        the executable; its brk heap starts somewhere in the first GB
//   1,088 MB    metadata: symbols, classes, methods
//   1,600 MB    stubs and the interpreter, then the code cache
//   1,856 MB    the Java heap, up to 32 GB: as far as a 32-bit reference, shifted by 3, can reach
//
// Metadata and code lie below 2 GB: their addresses fit an instruction's immediate, and every call is in rel32 range.
#pragma once

#include <cstddef>
#include <cstdint>

// Marks a global variable as part of the booted VM. It is constant-initialised, and points only into the areas above
// or the executable. Unmarked globals belong to one process: locks, open files, addresses in shared libraries.
#define KILN_SAVED [[gnu::section("kiln_saved")]] constinit

namespace kiln {

inline constexpr size_t kKB = 1024;
inline constexpr size_t kMB = kKB * kKB;
inline constexpr size_t kGB = kMB * kKB;
inline constexpr size_t kPageSize = 4 * kKB;

struct AddressRange {
  uintptr_t begin = 0;
  uintptr_t end = 0;

  constexpr size_t size() const { return end - begin; }
  constexpr bool contains(uintptr_t address) const { return address - begin < size(); }
};

inline constexpr AddressRange kMetadataArea{1088 * kMB, 1600 * kMB};
inline constexpr AddressRange kStubArea{kMetadataArea.end, kMetadataArea.end + kMB};
inline constexpr AddressRange kCodeArea{kStubArea.end, 1856 * kMB};
inline constexpr AddressRange kHeapArea{kCodeArea.end, 32 * kGB};

enum class Access { Data, Code };

// Maps zeroed memory at exactly `range`; pages cost nothing until touched. If the system refuses, the process ends
// with a message that names `purpose`.
void reserve(AddressRange range, Access access, const char* purpose);

// Gives whole pages back to the system. They stay mapped and read as zero.
void release(AddressRange range);

template <typename T>
constexpr T align_down(T value, size_t alignment) {
  return static_cast<T>(value & ~(alignment - 1));
}

template <typename T>
constexpr T align_up(T value, size_t alignment) {
  return static_cast<T>(align_down(value + alignment - 1, alignment));
}

template <typename T>
uintptr_t address_of(T* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

template <typename T>
T* pointer_to(uintptr_t address) {
  return reinterpret_cast<T*>(address);
}

}  // namespace kiln
