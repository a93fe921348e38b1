// CRC-32C by the processor's instruction, and Adler-32 (RFC 1950) by its vectors. The callers in the library have
// checked all bounds.
#include <nmmintrin.h>
#include <sys/platform/x86.h>

#include <algorithm>
#include <cstring>

#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

[[gnu::target("sse4.2")]] uint32_t crc_of_memory(uint32_t crc, const uint8_t* bytes, int32_t offset, int32_t end) {
  for (uint64_t word = 0; end - offset >= 8; offset += 8) {
    std::memcpy(&word, bytes + offset, sizeof word);
    crc = _mm_crc32_u64(crc, word);
  }
  for (; offset < end; ++offset) crc = _mm_crc32_u8(crc, bytes[offset]);
  return crc;
}

// Adler-32 is the sum of the bytes and the sum of all the sums so far. Each lane keeps those two for every 32nd byte,
// over as many rows of 32 as cannot overflow it.
[[gnu::target("avx2"), gnu::optimize("O3")]] uint32_t adler_of_memory(uint32_t adler, const uint8_t* bytes,
                                                                      int32_t offset, int32_t length) {
  constexpr uint32_t kModulus = 65521;
  constexpr size_t kLanes = 32, kMostRows = 4096;
  uint64_t sum = adler & UINT16_MAX, sum_of_sums = adler >> 16;
  std::span rest(bytes + offset, length);
  while (const size_t rows = std::min(rest.size() / kLanes, kMostRows)) {
    std::array<uint32_t, kLanes> sums{}, sums_of_sums{};
    for (size_t row = 0; row < rows; ++row) {
      for (size_t lane = 0; lane < kLanes; ++lane) sums_of_sums[lane] += sums[lane] += rest[row * kLanes + lane];
    }
    sum_of_sums += sum * rows * kLanes;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      sum += sums[lane];
      sum_of_sums += kLanes * sums_of_sums[lane] - lane * sums[lane];
    }
    sum %= kModulus;
    sum_of_sums %= kModulus;
    rest = rest.subspan(rows * kLanes);
  }
  for (const uint8_t byte : rest) sum_of_sums += sum += byte;
  return sum_of_sums % kModulus << 16 | sum % kModulus;
}

template <auto kOfMemory>
uint32_t of_array(uint32_t checksum, Array& bytes, int32_t offset, int32_t limit) {
  return kOfMemory(checksum, bytes.elements<uint8_t>().data(), offset, limit);
}

constexpr Builtin kCrcBuiltins[] = {builtin<of_array<crc_of_memory>>("updateBytes", "(I[BII)I"),
                                    builtin<crc_of_memory>("updateDirectByteBuffer", "(IJII)I")};
constexpr Builtin kAdlerBuiltins[] = {builtin<of_array<adler_of_memory>>("updateBytes"),
                                      builtin<adler_of_memory>("updateByteBuffer")};

const BuiltinTable kCrcTable("java/util/zip/CRC32C", kCrcBuiltins, [] { return CPU_FEATURE_ACTIVE(SSE4_2); });
const BuiltinTable kAdlerTable("java/util/zip/Adler32", kAdlerBuiltins, [] { return CPU_FEATURE_ACTIVE(AVX2); });

}  // namespace
}  // namespace kiln::jdk
