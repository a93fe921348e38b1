// String.indexOf(String) in UTF-16 text. Sixteen places at a time are tested for the needle's first and last character,
// and only those that have both are compared in full. The library has checked all bounds.
#include <immintrin.h>
#include <sys/platform/x86.h>

#include <algorithm>
#include <bit>

#include "jdk-stubs/support/builtin.h"

namespace kiln::jdk {
namespace {

constexpr int32_t kLanes = sizeof(__m256i) / sizeof(uint16_t);
constexpr unsigned kOneBitPerLane = 0x55555555;  // of a mask with one bit per byte

[[gnu::target("avx2")]] __m256i lanes_equal(const uint16_t* text, uint16_t wanted) {
  return _mm256_cmpeq_epi16(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(text)),
                            _mm256_set1_epi16(static_cast<int16_t>(wanted)));
}

// `Character` is how the needle is stored: as Latin-1 or as UTF-16.
template <typename Character>
[[gnu::target("avx2")]] int32_t index_of(Array& haystack, int32_t length, Array& needle, int32_t needle_length,
                                         int32_t from) {
  const uint16_t* text = haystack.elements<uint16_t>().data();
  const std::span<const Character> wanted(needle.elements<Character>().data(), needle_length);
  if (wanted.empty()) return from;
  const auto is_at = [&](int32_t place) { return std::equal(wanted.begin(), wanted.end(), text + place); };
  const int32_t places = length - needle_length + 1;
  int32_t place = from;
  for (; places - place >= kLanes; place += kLanes) {
    const __m256i both = _mm256_and_si256(lanes_equal(text + place, wanted.front()),
                                          lanes_equal(text + place + needle_length - 1, wanted.back()));
    for (unsigned hits = _mm256_movemask_epi8(both) & kOneBitPerLane; hits != 0; hits &= hits - 1) {
      if (const int32_t candidate = place + std::countr_zero(hits) / 2; is_at(candidate)) return candidate;
    }
  }
  for (; place < places; ++place) {
    if (is_at(place)) return place;
  }
  return -1;
}

constexpr Builtin kBuiltins[] = {builtin<index_of<uint16_t>>("indexOfUnsafe", "([BI[BII)I"),
                                 builtin<index_of<uint8_t>>("indexOfLatin1Unsafe", "([BI[BII)I")};
const BuiltinTable kTable("java/lang/StringUTF16", kBuiltins, [] { return CPU_FEATURE_ACTIVE(AVX2); });

}  // namespace
}  // namespace kiln::jdk
